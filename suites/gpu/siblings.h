/* Holds a node's devices against each other, and says which were not had alone. */
#ifndef RAFTER_SUITES_GPU_SIBLINGS_H
#define RAFTER_SUITES_GPU_SIBLINGS_H

#include "model/machine.h"

/* Adds a note for each device that is slower than another of its model. */
void gpu_note_slow_devices(Machine *machine);

/* Adds a note for each device that other processes used, and makes its figures noisy. */
void gpu_mark_shared_devices(Machine *machine);

#endif
