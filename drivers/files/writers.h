/* Runs one piece of work on several threads, over one common interval. */
#ifndef RAFTER_DRIVERS_FILES_WRITERS_H
#define RAFTER_DRIVERS_FILES_WRITERS_H

#include "common/failure.h"

/* Returns the seconds until the last has ended, or a negative number. Writer 0 is the calling thread. */
double writers_run(int count, void (*work)(void *context, int writer), void *context, Failure *failure);

#endif
