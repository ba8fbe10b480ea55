/* Takes batches of files through their lives, with the clock on one step. */
#include "drivers/files/metadata.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "drivers/files/ranks.h"
#include "drivers/files/writers.h"

const char *const metadata_names[METADATA_OPERATIONS] = {"create", "stat", "delete"};

typedef struct {
    MetadataOperation operation;
    uint64_t files, count; /* stats go round the files */
    int writers, folders[MOST_WRITERS], errors[MOST_WRITERS];
} Batch;

static bool operate(MetadataOperation operation, int folder, const char *name)
{
    struct statx status;
    /* Without the flag, a network file system answers from the client's cache. */
    if (operation == METADATA_STAT)
        return statx(folder, name, AT_STATX_FORCE_SYNC, STATX_BASIC_STATS, &status) == 0;
    if (operation == METADATA_DELETE)
        return unlinkat(folder, name, 0) == 0;
    int file = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    return file >= 0 && close(file) == 0;
}

/* Some file systems cannot flush a folder. */
static void work(void *context, int writer)
{
    Batch *batch = context;
    int folder = batch->folders[writer];
    bool ok = true;
    for (uint64_t i = 0; i < batch->count && ok; i++) {
        char name[24];
        snprintf(name, sizeof name, "%u", (unsigned)(i % batch->files));
        ok = operate(batch->operation, folder, name);
    }
    ok = ok && (batch->operation == METADATA_STAT || fsync(folder) == 0 || errno == EINVAL);
    batch->errors[writer] = ok ? 0 : errno;
}

static double run_step(Batch *batch, const FilesPlan *plan, Failure *failure)
{
    double seconds = writers_run(batch->writers, work, batch, failure);
    for (int i = 0; i < batch->writers && seconds >= 0; i++)
        if (batch->errors[i]) {
            fail(failure, STATUS_FAILED, "cannot %s a file in %.300s: %s", metadata_names[batch->operation],
                 plan->parent, strerror(batch->errors[i]));
            return -1;
        }
    return seconds;
}

static double run_batches(Batch *batch, const FilesPlan *plan, MetadataOperation timed, uint64_t count,
                          Failure *failure)
{
    double total = 0;
    while (count > 0) {
        batch->files = count < (uint64_t)plan->batch ? count : (uint64_t)plan->batch;
        uint64_t stats = timed == METADATA_STAT ? count : 0;
        for (batch->operation = METADATA_CREATE; batch->operation < METADATA_OPERATIONS; batch->operation++) {
            batch->count = batch->operation == METADATA_STAT ? stats : batch->files;
            double seconds = batch->count ? run_step(batch, plan, failure) : 0;
            if (seconds < 0)
                return -1;
            total += batch->operation == timed ? seconds : 0;
        }
        count -= stats ? stats : batch->files;
    }
    return total;
}

static bool open_folders(Batch *batch, const FilesPlan *plan, int writers, Failure *failure)
{
    for (; batch->writers < writers; batch->writers++) {
        char name[32];
        snprintf(name, sizeof name, "writer-%d", batch->writers);
        bool exists = mkdir(name, S_IRWXU) == 0 || errno == EEXIST;
        batch->folders[batch->writers] = exists ? open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
        if (batch->folders[batch->writers] < 0)
            return fail(failure, STATUS_FAILED, "cannot create a folder in %.300s: %s", plan->parent,
                        strerror(errno));
    }
    return true;
}

double metadata_time(const FilesPlan *plan, MetadataOperation operation, int writers, uint64_t count,
                     Failure *failure)
{
    Batch batch = {.writers = 0};
    double seconds = 0;
    if (plan->team->rank[TEAM_WORLD] == 0)
        seconds = open_folders(&batch, plan, writers, failure)
                      ? run_batches(&batch, plan, operation, count, failure)
                      : -1;
    for (int i = 0; i < batch.writers; i++)
        close(batch.folders[i]);
    ranks_rest();
    return seconds;
}
