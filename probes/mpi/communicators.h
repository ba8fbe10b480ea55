/* Gives communicators identities on which their members agree without a message, and turns their ranks into
 * those of the world. Everything here needs the recorder's lock. */
#ifndef RAFTER_PROBES_MPI_COMMUNICATORS_H
#define RAFTER_PROBES_MPI_COMMUNICATORS_H

#include "probes/mpi/map.h"
#include "probes/mpi/thread.h"

/* MPI_PROC_NULL, or a rank that the communicator does not have. */
enum { NO_PEER = -3 };

struct Communicator {
    MapEntry entry;
    TraceCommunicator record;
    int holders;
    MPI_Group peers; /* the group that its ranks refer to: the remote one of an intercommunicator */
    int peer_count;
    uint32_t *world_ranks; /* as far as they were needed; 0 is not yet known */
    uint64_t collectives;  /* how many this rank has entered */
    const Call *last_collective;
};

extern Map communicators;

void communicators_start(void);

/* NULL for one that is not known. It asks MPI nothing, so the handle may be invalid. */
Communicator *communicator_find(MPI_Comm handle);

/* For a valid handle, whose making the probe may have missed. NULL when memory has run out. */
Communicator *communicator_need(MPI_Comm handle);

/* A part or a copy of `parent`, made by its latest collective. MPI can answer questions about `like`, which
 * is the new one itself or, while that is not ready, the parent. */
void communicator_derive(const Communicator *parent, MPI_Comm handle, MPI_Comm like);

void communicator_forget(MPI_Comm handle);

/* A request may outlive its communicator's handle. */
Communicator *communicator_hold(Communicator *communicator);
void communicator_release(Communicator *communicator);

/* A rank of the world, TRACE_ANY, TRACE_OUTSIDE or NO_PEER. The communicator may be NULL. */
int32_t communicator_peer(Communicator *communicator, int rank);

#endif
