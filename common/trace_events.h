/* The files of a trace, which the MPI probe writes and the analysis reads.
 *
 * A trace is a folder with events/0.events, events/1.events, ...: a file per rank of MPI_COMM_WORLD. A file
 * is a TraceHeader and then TraceRecords, in the writer's byte order (another order shows in `version`). It
 * may end anywhere, even inside a record, and a rank that died early may have an empty file or none. Only a
 * file whose last record is TRACE_END with TRACE_FINALIZED is whole.
 *
 * A reader skips record types that it does not know, and treats unknown enumerators as the one numbered 0.
 * Unused bytes are zero. Peers and roots are ranks of MPI_COMM_WORLD. */
#ifndef RAFTER_COMMON_TRACE_EVENTS_H
#define RAFTER_COMMON_TRACE_EVENTS_H

#include <stdint.h>

#define TRACE_FORMAT "rafter-events"
#define TRACE_EVENTS_FOLDER "events"
#define TRACE_EVENTS_SUFFIX ".events"
enum { TRACE_VERSION = 1 };

/* Rewritten as the run goes on. All times in the file are ticks of this rank's clock: see trace_seconds. */
typedef struct {
    char format[16];
    uint32_t version;
    int32_t rank, ranks;
    int32_t process; /* its id on the host */
    uint64_t job;    /* random, and the same in all files of one run */
    uint64_t origin; /* in ticks */
    double seconds_per_tick;
    double offset; /* the job's clock at `origin`, in seconds; that clock is 0 near the end of MPI_Init */
    double drift;  /* what the job's clock gains on this one, per second; 0 until MPI_Finalize */
    double clock_error; /* a bound on the error of an aligned time, in seconds; 0 on rank 0's host */
    double
        sample_seconds; /* the CPU time asked for between samples, which the kernel rounds up; 0 for none */
    int64_t date;       /* of the start, in seconds since 1970 */
    uint32_t cpus;      /* that the host has online; 0 if unknown */
    /* Texts end with a zero byte. */
    char host[128];
    char library[92];  /* the MPI and its version */
    char program[192]; /* the executable's path */
} TraceHeader;

/* A time on the job's clock, which is common to all ranks. MPI_Init is entered before 0. */
static inline double trace_seconds(const TraceHeader *header, uint64_t ticks)
{
    double elapsed = (double)(int64_t)(ticks - header->origin) * header->seconds_per_tick;
    return header->offset + elapsed * (1 + header->drift);
}

typedef enum {
    TRACE_CALL = 1,     /* TraceCall */
    TRACE_SEND,         /* TraceMessage, a detail */
    TRACE_RECEIVE,      /* TraceMessage, a detail */
    TRACE_PROBE,        /* TraceMessage, a detail */
    TRACE_COMPLETION,   /* TraceMessage, a detail */
    TRACE_COLLECTIVE,   /* TraceCollective, a detail */
    TRACE_COMMUNICATOR, /* TraceCommunicator */
    TRACE_TEXT,         /* TraceText */
    TRACE_SAMPLE,       /* TraceSample */
    TRACE_END,          /* TraceEnd */
} TraceType;

/* What a call is for. What it did is in its details alone: one that failed, or whose peer was MPI_PROC_NULL,
 * has none. */
typedef enum {
    TRACE_CALL_OTHER,
    TRACE_CALL_INIT,     /* the first call; the run starts where it is left */
    TRACE_CALL_FINALIZE, /* the last; the run ends where it is entered, and `leave` is the same time */
    TRACE_CALL_MESSAGE,  /* sends, receives, MPI_Start, and probes that found a message */
    TRACE_CALL_WAIT,     /* MPI_Wait and its kin, and tests that completed something */
    TRACE_CALL_POLL,     /* tests and probes that found nothing */
    TRACE_CALL_COLLECTIVE,
    TRACE_CALL_COMMUNICATOR, /* makes or frees one */
    TRACE_CALL_ONE_SIDED,    /* without details */
    TRACE_CALL_FILE,         /* without details */
} TraceCallKind;

/* Written when the call returns, with its details directly behind it. A thread's calls are in order and do
 * not overlap; those of several threads interleave. Calls that MPI makes within a call are not recorded.
 * Local queries such as MPI_Comm_rank are not either.
 *
 * Polls in a row, each within a microsecond or so of the one before, are one record with the first one's
 * name. All of its span is time spent waiting in MPI. A long run is split into several. */
typedef struct {
    uint8_t type, kind; /* TraceCallKind */
    uint16_t name;      /* in TRACE_TEXT_CALL; the same in all files of a run */
    uint32_t thread;    /* 0 called MPI_Init; the others count up in the order of their first calls */
    uint64_t enter, leave;
    uint32_t details; /* how many records belong to it; if the file ends before them, drop the call */
    uint32_t count;   /* 1, or the number of polls */
} TraceCall;

typedef enum { TRACE_STANDARD, TRACE_SYNCHRONOUS, TRACE_BUFFERED, TRACE_READY } TraceSendMode;

typedef enum {
    TRACE_DONE,      /* a send or collective; only `request` is set */
    TRACE_RECEIVED,  /* a receive; with its communicator, and the message's real peer, tag and bytes */
    TRACE_CANCELLED, /* the send or receive never took place; only `request` is set */
    TRACE_FREED,     /* the program let go of the request and did not wait; the operation still takes place */
} TraceOutcome;

enum {
    TRACE_ANY = -1,     /* a wildcard peer or tag; the root of a collective that has none */
    TRACE_OUTSIDE = -2, /* a process of another job, such as a spawned one */
};

/* With `request` 0 the operation is blocking: it starts where the call is entered and is over where it is
 * left, and a receive has the message's real peer, tag and bytes. MPI_Sendrecv has a send and a receive,
 * which run side by side.
 *
 * Otherwise it is posted here, and a TRACE_COMPLETION of a later call, perhaps on another thread, ends it. A
 * posted receive has the peer and tag that were asked for, perhaps TRACE_ANY, and the buffer's size: take the
 * real ones from its completion. A rank numbers its requests from 1 as it posts them, and skips 0 when the
 * count wraps. Each MPI_Start of a persistent request is a new one.
 *
 * The nth send with a given source, target, communicator and tag matches the nth such receive in the order of
 * posting, cancelled ones left out.
 *
 * TRACE_PROBE: the call saw this message, and so waited for it to arrive, but left it for the next receive
 * that matches. A matched probe has that detail and then posts the receive itself, which MPI_Mrecv, or the
 * wait after MPI_Imrecv, completes. */
typedef struct {
    uint8_t type;
    uint8_t mode;    /* TraceSendMode, of a send */
    uint8_t outcome; /* TraceOutcome, of a completion */
    uint8_t unused;
    uint32_t communicator; /* TraceCommunicator.number */
    int32_t peer, tag;
    uint32_t request, unused_too;
    uint64_t bytes;
} TraceMessage;

/* The v and w forms count as the plain one. */
typedef enum {
    TRACE_BARRIER,
    TRACE_BROADCAST,
    TRACE_REDUCE,
    TRACE_ALLREDUCE,
    TRACE_GATHER,
    TRACE_SCATTER,
    TRACE_ALLGATHER,
    TRACE_ALLTOALL,
    TRACE_REDUCE_SCATTER,
    TRACE_SCAN,
    TRACE_NEIGHBOURS, /* MPI_Neighbor_*: all members call it, but each waits for its neighbours only */
    TRACE_CREATE,     /* a new communicator is made from this one, by all its members */
} TraceOperation;

/* A rank's nth collective on a communicator is the nth of every other member. `request` is as in a message.
 *
 * `sent` and `received` are the whole sizes of this rank's two buffers, with MPI_IN_PLACE as if there were
 * two. With n bytes a rank and P ranks they are n and n in an allreduce, n and Pn in an allgather or at a
 * gather's root, Pn and Pn in an all-to-all, n and 0 at a broadcast's root, and 0 and n at its other ranks.
 */
typedef struct {
    uint8_t type, operation; /* TraceOperation */
    uint16_t unused;
    uint32_t communicator;
    int32_t root; /* TRACE_ANY also for the bystanders in an intercommunicator's root group */
    uint32_t request;
    uint64_t sent, received;
} TraceCollective;

enum { TRACE_WORLD_IDENTITY = 1 };

/* Comes before the first use of its number. No file lists the members: they are the ranks whose files have
 * the same identity, and each writes the record when the communicator is made. */
typedef struct {
    uint8_t type, unused[3];
    uint32_t number;   /* in this file only; counts up from 0, which is MPI_COMM_WORLD, and is never reused */
    uint64_t identity; /* the same on all members, and different for every other communicator */
    int32_t size;      /* all members, of both groups in an intercommunicator */
    int32_t rank;      /* this one's, in its own group */
    int32_t remote_size; /* 0 but in an intercommunicator */
    uint32_t unused_too;
} TraceCommunicator;

typedef enum { TRACE_TEXT_CALL, TRACE_TEXT_MODULE } TraceTable;

/* An entry of a table, before its first use: a call's name ("MPI_Send"), or the path of a program or library.
 * A text goes on in the records directly behind, which have the same table and number, until one holds a zero
 * byte. */
typedef struct {
    uint8_t type, table; /* TraceTable */
    uint16_t number;
    char text[28];
} TraceText;

/* Where a timer found thread 0, outside MPI. Samples are in order among themselves, but may come before or
 * after the calls around them. */
typedef struct {
    uint8_t type, unused;
    uint16_t module; /* in TRACE_TEXT_MODULE, of this file only; 0 has no text, and is code of no file */
    uint32_t thread;
    uint64_t time;
    uint64_t address; /* the module's own, as symbols_function takes it */
    uint64_t unused_too;
} TraceSample;

typedef enum {
    TRACE_EXITED, /* without MPI_Finalize */
    TRACE_FINALIZED,
    TRACE_ABORTED,   /* `code` is that of MPI_Abort */
    TRACE_SIGNALLED, /* `code` is the signal */
} TraceEnding;

/* A rank that was killed, or whose disk was full, has none. */
typedef struct {
    uint8_t type, ending; /* TraceEnding */
    uint16_t unused;
    int32_t code;
    uint64_t time;
    uint64_t unused_too[2];
} TraceEnd;

typedef union {
    uint8_t type; /* TraceType */
    TraceCall call;
    TraceMessage message;
    TraceCollective collective;
    TraceCommunicator communicator;
    TraceText text;
    TraceSample sample;
    TraceEnd end;
} TraceRecord;

_Static_assert(sizeof(TraceHeader) == 512 && sizeof(TraceRecord) == 32, "the sizes are part of the format");

#endif
