/* The folder that a worker makes for its files. Both it and the front end see to its removal. */
#ifndef RAFTER_COMMON_SCRATCH_H
#define RAFTER_COMMON_SCRATCH_H

#include <stdbool.h>

#define SCRATCH_PREFIX "rafter-scratch-"

/* Removes the folder with all that is in it, and follows no link. True, also where there was none, once it is
 * gone; otherwise errno says why not. */
bool scratch_remove(const char *path);

#endif
