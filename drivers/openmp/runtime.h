/* The OpenMP runtime that this process has, what the user has told it, and where its threads run. */
#ifndef RAFTER_DRIVERS_OPENMP_RUNTIME_H
#define RAFTER_DRIVERS_OPENMP_RUNTIME_H

#include "drivers/node/node.h"
#include "drivers/openmp/settings.h"

typedef struct {
    Node node;
    char name[200], variables[1024];
    int threads; /* of the largest team */
    bool pins;   /* the user has left the binding open, and each thread has a CPU */
    bool can_nest;
    int seated; /* the size of the team that is in place */
} Runtime;

/* Close its node whatever this returns. */
bool runtime_open(Runtime *runtime, const OpenmpSettings *settings, const Team *team, Failure *failure);

/* "pinned by Rafter" or the like. */
const char *runtime_binding(const Runtime *runtime);

/* Writes the facts and notes. */
void runtime_record(const Runtime *runtime, Writer *writer);

/* Starts a team of that size and puts it on the first seats. Fails if the runtime gives another size. */
bool runtime_seat(Runtime *runtime, int threads, Failure *failure);

/* Lets every thread use all the seats, because the threads of an inner team inherit their CPUs. */
void runtime_release(Runtime *runtime);

/* The least part that any of the team has had of the time in which it wanted a CPU. */
double runtime_cpu_share(int threads);

#endif
