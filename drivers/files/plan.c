/* Checks the folder, and shares out a tenth of its free space. */
#include "drivers/files/plan.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

#include "common/scratch.h"
#include "drivers/harness/memory_limit.h"

#define FREE_SHARE 0.1
/* Of that share; the rest is for the empty files, the folders and the file system's own records. */
#define DATA_SHARE 0.75
/* Writers mostly wait, so even a small machine needs a few to fill its disk's queue. */
enum { FEWEST_USUAL_WRITERS = 4, MOST_USUAL_WRITERS = 16 };
enum { MOST_BATCH = 1000, EMPTY_FILE_BYTES = 8192 };

static void name_system(FilesPlan *plan, uint32_t magic)
{
    static const struct {
        const char *name;
        uint32_t magic;
        SystemKind kind;
    } systems[] = {
        {"ext4", 0xef53, SYSTEM_ORDINARY},        {"XFS", 0x58465342, SYSTEM_ORDINARY},
        {"Btrfs", 0x9123683e, SYSTEM_ORDINARY},   {"NFS", 0x6969, SYSTEM_ORDINARY},
        {"overlay", 0x794c7630, SYSTEM_ORDINARY}, {"FUSE", 0x65735546, SYSTEM_ORDINARY},
        {"Ceph", 0xc36400, SYSTEM_ORDINARY},      {"BeeGFS", 0x19830326, SYSTEM_ORDINARY},
        {"GPFS", 0x47504653, SYSTEM_ORDINARY},    {"ZFS", 0x2fc12fc1, SYSTEM_OWN_CACHE},
        {"tmpfs", 0x1021994, SYSTEM_MEMORY},      {"ramfs", 0x858458f6, SYSTEM_MEMORY},
        {"Lustre", 0xbd00bd0, SYSTEM_LUSTRE},
    };
    snprintf(plan->system, sizeof plan->system, "type 0x%x", (unsigned)magic);
    for (size_t i = 0; i < sizeof systems / sizeof *systems; i++)
        if (systems[i].magic == magic) {
            snprintf(plan->system, sizeof plan->system, "%s", systems[i].name);
            plan->kind = systems[i].kind;
        }
}

static bool inspect(FilesPlan *plan, struct statfs *system, Failure *failure)
{
    const char *dir = plan->settings->dir, *scratch = plan->settings->scratch;
    if (!dir || !dir[0])
        return fail(failure, STATUS_BAD_INPUT,
                    "the files suite needs --dir PATH, a folder on the file system to measure");
    if (scratch && (!scratch[0] || strchr(scratch, '/') || strlen(scratch) > NAME_MAX))
        return fail(failure, STATUS_BAD_INPUT, "--scratch takes a folder's name, not \"%s\"", scratch);
    int folder = realpath(dir, plan->parent) ? open(plan->parent, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
    bool ok = folder >= 0 && fstatfs(folder, system) == 0 && access(plan->parent, W_OK | X_OK) == 0;
    if (!ok)
        fail(failure, STATUS_BAD_INPUT, "cannot write in --dir %.300s on %s: %s", dir, plan->team->host,
             strerror(errno));
    if (folder >= 0)
        close(folder);
    return ok;
}

static double least_of_all(const Team *team, double value)
{
    return -team_maximum(team, TEAM_WORLD, -value);
}

static uint64_t power_of_two_within(double bytes)
{
    return bytes >= 1 ? (uint64_t)1 << ilogb(bytes) : 0;
}

static int count_writers(const FilesSettings *settings)
{
    cpu_set_t allowed;
    int cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : MOST_USUAL_WRITERS;
    return (int)(settings->threads ? fmin(settings->threads, MOST_WRITERS)
                                   : fmin(fmax(cpus, FEWEST_USUAL_WRITERS), MOST_USUAL_WRITERS));
}

static void list_stripings(FilesPlan *plan)
{
    for (int count = 1; count <= plan->settings->most_stripes; count *= 2)
        for (int size = 0; size < STRIPE_SIZES; size++)
            plan->striping[plan->stripings++] = (Striping){count, MIB << (2 * size)};
}

static void name_scratch(FilesPlan *plan)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    double mark = team_maximum(plan->team, TEAM_WORLD, (double)now.tv_nsec * 0x1p22 + getpid());
    if (plan->settings->scratch)
        snprintf(plan->scratch, sizeof plan->scratch, "%s", plan->settings->scratch);
    else
        snprintf(plan->scratch, sizeof plan->scratch, SCRATCH_PREFIX "%llx", (unsigned long long)mark);
}

/* Some file systems state no limit on their files, and ramfs none on its size. */
static bool share_space(FilesPlan *plan, const struct statfs *system, Failure *failure)
{
    double memory = least_of_all(plan->team, (double)memory_allowed(""));
    double space = (double)system->f_bavail * (double)(system->f_frsize ? system->f_frsize : system->f_bsize);
    if (plan->kind == SYSTEM_MEMORY)
        space = system->f_blocks ? fmin(space, memory) : memory;
    space = least_of_all(plan->team, space);
    double inodes = least_of_all(plan->team, system->f_files ? (double)system->f_ffree : INFINITY);
    double files = plan->writers + (plan->ranks > 1 ? (2.0 + plan->stripings) * plan->ranks : 0);
    plan->free_bytes = (uint64_t)space;
    plan->data_files = (uint64_t)files;
    plan->file_bytes =
        power_of_two_within(fmin((double)plan->settings->file_size, space * FREE_SHARE * DATA_SHARE / files));
    if (plan->file_bytes < LEAST_FILE_BYTES)
        return fail(failure, STATUS_UNAVAILABLE, "%.300s has %s free; to stay within a tenth, it needs %s",
                    plan->parent, size_text(space).text,
                    size_text(files * (double)LEAST_FILE_BYTES / (FREE_SHARE * DATA_SHARE)).text);
    /* Each writer has two buffers, and together they get a quarter of the memory. */
    plan->largest = power_of_two_within(fmin(
        fmin((double)plan->settings->largest, (double)plan->file_bytes / 4), memory / 8 / plan->writers));
    plan->usual = plan->largest < USUAL_TRANSFER ? plan->largest : USUAL_TRANSFER;
    double empty = fmin(inodes * FREE_SHARE, space * FREE_SHARE * (1 - DATA_SHARE) / EMPTY_FILE_BYTES);
    plan->batch = (int)fmax(1, fmin(MOST_BATCH, empty / plan->writers - 2));
    return plan->largest >= 4 * KIB || fail(failure, STATUS_UNAVAILABLE, "too little memory is free");
}

bool files_plan_make(FilesPlan *plan, const Team *team, const FilesSettings *settings, Failure *failure)
{
    *plan = (FilesPlan){.team = team, .settings = settings, .ranks = team->size[TEAM_WORLD]};
    struct statfs system = {0};
    if (!team_agree(team, inspect(plan, &system, failure), failure))
        return false;
    name_system(plan, (uint32_t)system.f_type);
    name_scratch(plan);
    bool is_first = team->rank[TEAM_WORLD] == 0;
    plan->writers = (int)team_maximum(team, TEAM_WORLD, is_first ? count_writers(settings) : 0);
    if (least_of_all(team, plan->kind == SYSTEM_LUSTRE) > 0 && plan->ranks > 1)
        list_stripings(plan);
    bool leads = team->rank[TEAM_NODE] == 0, *all = calloc((size_t)plan->ranks, 1);
    if (!all)
        abort();
    team_gather(team, TEAM_WORLD, &leads, 1, all);
    for (int rank = 0; rank < plan->ranks; rank++)
        plan->nodes += all[rank];
    free(all);
    plan->nodes = (int)team_maximum(team, TEAM_WORLD, plan->nodes);
    return team_agree(team, share_space(plan, &system, failure), failure);
}

void files_plan_print(const FilesPlan *plan, FILE *out)
{
    fprintf(out, "  in a new folder under %s (%s%s), for %g s\n", plan->parent, plan->system,
            plan->kind == SYSTEM_MEMORY ? ", in memory" : "", plan->settings->worker.seconds);
    fprintf(out, "  space: at most %s of the %s that are free, %s for each writer\n",
            size_text((double)plan->file_bytes * (double)plan->data_files).text,
            size_text((double)plan->free_bytes).text, size_text((double)plan->file_bytes).text);
    fprintf(out, "  reads and writes: 4 KiB to %s, by up to %d writers\n",
            size_text((double)plan->largest).text, plan->writers);
    fprintf(out, "  random reads of 4 KiB; creates, stats and deletes of %d files for each writer\n",
            plan->batch);
    if (plan->ranks > 1)
        fprintf(out, "  %d ranks on %d node%s: a file each, and one shared file through MPI-IO\n",
                plan->ranks, plan->nodes, plan->nodes == 1 ? "" : "s");
    if (plan->stripings)
        fprintf(out, "  stripes: counts 1 to %d, sizes 1 MiB to %s\n",
                plan->striping[plan->stripings - 1].count,
                size_text((double)plan->striping[plan->stripings - 1].size).text);
}
