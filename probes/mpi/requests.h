/* Follows operations from where they are posted to where they complete. */
#ifndef RAFTER_PROBES_MPI_REQUESTS_H
#define RAFTER_PROBES_MPI_REQUESTS_H

#include "probes/mpi/communicators.h"

typedef struct {
    MapEntry entry;
    Communicator *communicator;
    const Call *call;
    TraceRecord operations[2]; /* MPI_Isendrecv has two */
    int operation_count;
    uint64_t sequence; /* of a collective, on its communicator */
    bool is_active;
} Request;

/* For a call that has made a request: keeps its details with that. Those of a persistent one wait for
 * MPI_Start. */
void requests_keep(Thread *thread);

/* A matched probe posts the receive of the message in its one detail. A matched receive completes that, or
 * turns it into a request. */
void requests_match(Thread *thread, MPI_Message message);
void requests_receive_matched(Thread *thread);

/* For the calls that start, wait for, test and free requests. */
void requests_enter(Thread *thread);
TraceCallKind requests_leave(Thread *thread);

/* The request at a position of the call that the thread is in; NULL if it is not active. */
const Request *requests_awaited(const Thread *thread, int position);

/* Gives a receive its message's real peer, tag and size. */
void read_status(TraceMessage *receive, Communicator *communicator, const MPI_Status *status);

#endif
