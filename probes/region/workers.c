/* Keeps worker processes' records in a folder, one file each, for their main process to read. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "probes/region/record.h"

#define FILE_PREFIX "rafter-region-"

Region *rafter_region_map(const char *folder, size_t bytes)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%.*s/" FILE_PREFIX "XXXXXX", PATH_MAX, folder);
    int file = mkdir(folder, S_IRWXU) == 0 || errno == EEXIST ? mkostemp(path, O_CLOEXEC) : -1;
    /* On a full disk, a store to a file that is only truncated would kill the program. */
    int cause = file < 0 ? errno : posix_fallocate(file, 0, (off_t)bytes);
    void *memory = cause ? MAP_FAILED : mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED)
        fprintf(stderr, "rafter_region: worker %ld cannot record in %s, so its work is missing: %s\n",
                (long)getpid(), folder, strerror(cause ? cause : errno));
    if (file >= 0)
        close(file);
    return memory == MAP_FAILED ? NULL : memory;
}

static const char *next_file(DIR *listing)
{
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strncmp(entry->d_name, FILE_PREFIX, strlen(FILE_PREFIX)) == 0)
            return entry->d_name;
    return NULL;
}

/* A file that its worker has only begun to fill holds no call yet, and is passed over. */
static bool load_file(int file, Region **newest)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    size_t bytes = (size_t)status.st_size;
    if (bytes <= sizeof(Region))
        return true;
    Region *region = malloc(bytes);
    bool is_read = region && read(file, region, bytes) == status.st_size;
    if (is_read && region->process != 0) {
        region->name[bytes - sizeof *region - 1] = '\0';
        region->older = *newest;
        *newest = region;
    } else {
        free(region);
    }
    return is_read;
}

bool rafter_region_load(const char *folder, Region **newest)
{
    DIR *listing = opendir(folder);
    bool is_whole = listing || errno == ENOENT;
    for (const char *name; listing && is_whole && (name = next_file(listing));) {
        int file = openat(dirfd(listing), name, O_RDONLY | O_CLOEXEC);
        is_whole = file >= 0 && load_file(file, newest);
        if (file >= 0)
            close(file);
    }
    if (!is_whole)
        fprintf(stderr, "rafter_region: cannot read the workers' regions in %s, so no file is written: %s\n",
                folder, strerror(errno));
    if (listing)
        closedir(listing);
    return is_whole;
}

void rafter_region_remove(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const char *name; (name = next_file(listing));)
        unlinkat(dirfd(listing), name, 0);
    closedir(listing);
    rmdir(folder);
}
