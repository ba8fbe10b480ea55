/* How a worker reaches its other processes. A worker links one form: team_serial.c or team_mpi.c. */
#ifndef RAFTER_TEAM_H
#define RAFTER_TEAM_H

#include <stdbool.h>
#include <stddef.h>

#include "common/failure.h"
#include "common/records.h"

typedef enum { TEAM_WORLD, TEAM_NODE } TeamScope;

/* An MPI library that is told of threads takes locks, which adds tens of nanoseconds to every message. */
typedef enum { TEAM_ONE_THREAD, TEAM_MANY_THREADS } TeamThreads;

typedef struct {
    int rank[2], size[2]; /* by scope */
    char host[HOST_NAME_BYTES];
    bool forbids_threads;  /* the MPI library did not grant the threads that were asked for */
    struct TeamLink *link; /* the form's own state */
} Team;

/* Every function is collective over its scope, and is called from the main thread only. */
void team_start(Team *team, TeamThreads threads, int *argc, char ***argv);
void team_stop(Team *team);

/* Wall time. The MPI form reads MPI_Wtime, which a simulator replaces. */
double team_seconds(void);

void team_barrier(const Team *team, TeamScope scope);
double team_maximum(const Team *team, TeamScope scope, double value);

/* Concatenates each process's `bytes` in rank order. In the world only rank 0 receives, and the others
 * may pass NULL; in a node every process does. */
void team_gather(const Team *team, TeamScope scope, const void *mine, size_t bytes, void *all);

/* True when `ok` holds in every process. Otherwise all get the failure's status, and only the lowest
 * failing rank keeps a message, so that it is printed once. */
static inline bool team_agree(const Team *team, bool ok, Failure *failure)
{
    int rank = team->rank[TEAM_WORLD], size = team->size[TEAM_WORLD];
    int first = size - (int)team_maximum(team, TEAM_WORLD, ok ? 0 : size - rank);
    if (first == size)
        return true;
    failure->status = (Status)team_maximum(team, TEAM_WORLD, rank == first ? failure->status : 0);
    if (rank != first)
        failure->message[0] = '\0';
    return false;
}

#endif
