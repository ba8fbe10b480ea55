/* Runs work in a process of its own. A GPU's fault can leave its driver unusable for the rest of a process,
 * on every device, and a driver can crash. The caller must never have used a driver itself. */
#ifndef RAFTER_GPU_APART_H
#define RAFTER_GPU_APART_H

#include <stddef.h>

#include "common/failure.h"

/* Zeroed memory in which the caller sees what the work has written. */
void *apart_allocate(size_t bytes);
void apart_release(void *shared, size_t bytes);

typedef struct {
    double seconds;                       /* for which the progress may stand still */
    long (*progress)(const void *shared); /* or NULL */
} Patience;

/* Returns what `work` does, or fails with the way in which its process ended. */
bool apart_run(bool (*work)(void *shared, Failure *failure), void *shared, Patience patience,
               Failure *failure);

#endif
