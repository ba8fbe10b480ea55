/* Preloaded into a files worker, it does what FILES_FAULT names to the worker's own data files. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <unistd.h>

static bool fault_is(const char *name)
{
    const char *fault = getenv("FILES_FAULT");
    return fault && strcmp(fault, name) == 0;
}

static bool has_name(int file, const char *start)
{
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    return readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/rafter-scratch-") &&
           strncmp(strrchr(path, '/') + 1, start, strlen(start)) == 0;
}

/* Adds a line to the file that FILES_LOG names. */
static void tell(const char *word, int file, long number)
{
    const char *path = getenv("FILES_LOG");
    int log = path ? open(path, O_WRONLY | O_CREAT | O_APPEND, 0600) : -1;
    dprintf(log, "%s %d %s %ld\n", word, file, fcntl(file, F_GETFL) & O_DIRECT ? "direct" : "buffered",
            number);
    close(log);
}

static bool is_cached(int file, off_t offset)
{
    unsigned char resident = 0;
    void *page = mmap(NULL, 1, PROT_READ, MAP_SHARED, file, offset);
    mincore(page, 1, &resident);
    munmap(page, 1);
    return resident & 1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved. */
ssize_t pread(int file, void *buffer, size_t size, off_t offset)
{
    if (fault_is("no-direct") && (has_name(file, "data-0") || has_name(file, "shared")))
        tell(is_cached(file, offset) ? "hit" : "miss", file, offset);
    ssize_t count = syscall(SYS_pread64, file, buffer, size, offset);
    if (count > 0 && offset == 0 &&
        ((fault_is("flip") && has_name(file, "data-1")) ||
         (fault_is("flip-shared") && has_name(file, "shared"))))
        ((char *)buffer)[2049] ^= 4;
    if (fault_is("log") && has_name(file, "data-0"))
        tell("read", file, offset);
    if (fault_is("stall") && has_name(file, "data-0")) {
        tell("stalled", file, getpid());
        sleep(120);
    }
    return count;
}

ssize_t pwrite(int file, const void *buffer, size_t size, off_t offset)
{
    if (fault_is("no-direct") && has_name(file, "") && (fcntl(file, F_GETFL) & O_DIRECT)) {
        errno = EINVAL;
        return -1;
    }
    if (fault_is("lose") && has_name(file, "data-1") && offset < lseek(file, 0, SEEK_END))
        return (ssize_t)size;
    if (fault_is("log") && has_name(file, "data-0"))
        tell("write", file, offset);
    return syscall(SYS_pwrite64, file, buffer, size, offset);
}

int fsync(int file)
{
    if (fault_is("log") && has_name(file, "data-0"))
        tell("flush", file, 0);
    return (int)syscall(SYS_fsync, file);
}

/* As if someone else took the space after the worker had looked. */
int fstatfs(int file, struct statfs *system)
{
    int result = (int)syscall(SYS_fstatfs, file, system);
    system->f_bavail *= fault_is("roomy") ? 1000 : 1;
    return result;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
