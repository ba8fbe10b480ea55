/* Removes a folder that other processes may still be filling or emptying. */
#include "common/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* Ranks outlive a killed launcher for a moment, and NFS keeps a file for as long as it is open. */
enum { ATTEMPTS = 40, PAUSE_NANOSECONDS = 50000000, OPEN_FOLDERS = 4 };

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    if (place->level > 0)
        (void)remove(path);
    return 0;
}

bool scratch_remove(const char *path)
{
    for (int attempt = 1;; attempt++) {
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
        if (rmdir(path) == 0 || errno == ENOENT)
            return true;
        if (attempt == ATTEMPTS || (errno != ENOTEMPTY && errno != EEXIST && errno != EBUSY))
            return false;
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
}
