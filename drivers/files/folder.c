/* Makes the folder on every node, and tries out how to get past the page cache in it. */
#include "drivers/files/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/scratch.h"
#include "drivers/files/stream.h"

static bool create(Folder *folder, const Janitor *janitor, bool may_exist, Failure *failure)
{
    folder->is_own = mkdir(folder->path, S_IRWXU) == 0;
    if (folder->is_own)
        return janitor_watch(janitor, folder->path) ||
               fail(failure, STATUS_FAILED, "cannot start the process that removes the files");
    return (may_exist && errno == EEXIST) ||
           fail(failure, STATUS_FAILED, "cannot create %.400s: %s", folder->path, strerror(errno));
}

static bool is_in_page_cache(int file)
{
    unsigned char resident = 0;
    void *page = mmap(NULL, BLOCK_BYTES, PROT_READ, MAP_SHARED, file, 0);
    if (page == MAP_FAILED)
        return false;
    bool is_known = mincore(page, BLOCK_BYTES, &resident) == 0;
    munmap(page, BLOCK_BYTES);
    return is_known && (resident & 1);
}

/* Some file systems refuse direct I/O at the open, and others at the first transfer. The look into the page
 * cache also finds memory that lies under an overlay. */
static bool probe(Folder *folder, const FilesPlan *plan, Failure *failure)
{
    static _Alignas(BLOCK_BYTES) char block[BLOCK_BYTES];
    char name[32];
    snprintf(name, sizeof name, "probe-%d", plan->team->rank[TEAM_WORLD]);
    memset(block, 'p', sizeof block);
    int file = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    errno = file >= 0 ? ENOSPC : errno;
    bool ok = file >= 0 && pwrite(file, block, sizeof block, 0) == sizeof block && fsync(file) == 0;
    if (ok) {
        posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
        folder->keeps_pages = is_in_page_cache(file);
        int direct = open(name, O_RDWR | O_DIRECT | O_CLOEXEC);
        folder->is_direct = direct >= 0 && (pwrite(direct, block, sizeof block, 0) >= 0 || errno != EINVAL);
        if (direct >= 0)
            close(direct);
    } else {
        fail(failure, STATUS_FAILED, "cannot write in %.400s: %s", plan->parent, strerror(errno));
    }
    if (file >= 0) {
        close(file);
        unlink(name);
    }
    return ok;
}

static bool holds_anywhere(const Team *team, bool condition)
{
    return team_maximum(team, TEAM_WORLD, condition) > 0;
}

/* A node that can make the folder after rank 0 has done so has a file system of its own there. */
bool folder_make(Folder *folder, const FilesPlan *plan, Janitor *janitor, Failure *failure)
{
    const Team *team = plan->team;
    bool is_first = team->rank[TEAM_WORLD] == 0, leads = team->rank[TEAM_NODE] == 0;
    *folder = (Folder){.is_direct = true};
    bool ok = snprintf(folder->path, sizeof folder->path, "%s/%s", plan->parent, plan->scratch) <
                  (int)sizeof folder->path ||
              fail(failure, STATUS_BAD_INPUT, "the path of --dir is too long");
    /* Otherwise another node would take a folder of the user's for the one that rank 0 makes. */
    struct stat status;
    ok = ok && (lstat(folder->path, &status) != 0 ||
                fail(failure, STATUS_FAILED, "cannot create %.400s: %s", folder->path, strerror(EEXIST)));
    if (!team_agree(team, ok, failure) ||
        !team_agree(team, (!is_first || create(folder, janitor, false, failure)), failure) ||
        !team_agree(team, is_first || !leads || create(folder, janitor, true, failure), failure))
        return false;
    if (!folder->is_own)
        janitor_dismiss(janitor);
    folder->is_shared = !holds_anywhere(team, folder->is_own && !is_first);
    /* Plain names also keep MPI-IO from taking a colon in the path for a file system's prefix. */
    ok = chdir(folder->path) == 0 ||
         fail(failure, STATUS_FAILED, "cannot enter %.400s: %s", folder->path, strerror(errno));
    if (!team_agree(team, ok && (!leads || probe(folder, plan, failure)), failure))
        return false;
    folder->is_direct = !holds_anywhere(team, !folder->is_direct);
    folder->keeps_pages = holds_anywhere(team, folder->keeps_pages);
    return true;
}

bool folder_remove(Folder *folder, const Team *team, Failure *failure)
{
    bool has_left = chdir("/") == 0;
    team_barrier(team, TEAM_WORLD);
    bool ok = !folder->is_own || (scratch_remove(folder->path) && has_left) ||
              fail(failure, STATUS_FAILED, "cannot remove %.400s: %s", folder->path, strerror(errno));
    return team_agree(team, ok, failure);
}

static const char *access_of(const Folder *folder, const FilesPlan *plan)
{
    if (plan->kind == SYSTEM_MEMORY)
        return ACCESS_MEMORY;
    if (folder->keeps_pages || plan->kind == SYSTEM_OWN_CACHE)
        return ACCESS_CACHED;
    return folder->is_direct ? ACCESS_DIRECT : ACCESS_BUFFERED;
}

void folder_describe(const Folder *folder, const FilesPlan *plan, Writer *writer)
{
    const char *access = access_of(folder, plan);
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", FILES_SUITE);
    record_text(writer, "folder", plan->parent);
    record_text(writer, "system", plan->system);
    record_text(writer, "access", access);
    record_end(writer);
    if (plan->kind == SYSTEM_MEMORY)
        record_note(writer, "%s (%s) lives in memory: its figures are those of memory copies, not of a disk.",
                    plan->parent, plan->system);
    if (strcmp(access, ACCESS_CACHED) == 0)
        record_note(writer, "%s (%s) lives in memory, or keeps files in a cache that cannot be emptied.",
                    plan->parent, plan->system);
    if (!folder->is_direct)
        record_note(writer, "%s (%s) refuses direct I/O%s.", plan->parent, plan->system,
                    strcmp(access, ACCESS_BUFFERED) == 0
                        ? ", so files went through the page cache, and were dropped from it before each read"
                        : "");
    if (!folder->is_shared)
        record_note(writer, "The nodes do not share %s, so no shared file was measured.", plan->parent);
    if (plan->kind == SYSTEM_LUSTRE && plan->ranks == 1)
        record_note(writer, "The sweep of Lustre's stripes needs MPI-IO: give --ranks 2 or more.");
}
