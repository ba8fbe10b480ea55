/* The threads that a library keeps, which it tells nothing of, seen through /proc. */
#ifndef RAFTER_DRIVERS_LIBRARIES_LIBRARY_THREADS_H
#define RAFTER_DRIVERS_LIBRARIES_LIBRARY_THREADS_H

#include "drivers/libraries/gang.h"

typedef struct {
    int count;
    bool are_pinned;
    pid_t ids[GANG_MOST_CPUS + 1];
    double waited_seconds[GANG_MOST_CPUS + 1];
} LibraryThreads;

/* Call it between products. The process's threads are pinned while they stay the same, one per CPU. Threads
 * that a library starts for each call would otherwise inherit the caller's one CPU. */
void library_threads_pin(LibraryThreads *threads, const Gang *gang);

/* The longest that one of them has waited for a CPU since the last call; 0 where the system does not say. */
double library_threads_waited(LibraryThreads *threads);

#endif
