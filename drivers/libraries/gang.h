/* Threads that last for one task, each on a CPU of its own. They leave nothing spinning beside a library's.
 */
#ifndef RAFTER_DRIVERS_LIBRARIES_GANG_H
#define RAFTER_DRIVERS_LIBRARIES_GANG_H

#include <stdbool.h>
#include <sys/types.h>

enum { GANG_MOST_CPUS = 8192 };

typedef struct {
    int count;
    unsigned cpus[GANG_MOST_CPUS];
} Gang;

/* The CPUs that the calling thread may use. */
void gang_of_affinity(Gang *gang);

/* Confines a thread, or with 0 the calling one, to `count` of the CPUs from `first` on. */
bool gang_confine(const Gang *gang, int first, int count, pid_t thread);

/* Returns the seconds from the first thread's start to the last one's end; negative if one could not start on
 * its CPU. */
double gang_run(const Gang *gang, void (*task)(const void *context, int member, int members),
                const void *context);

#endif
