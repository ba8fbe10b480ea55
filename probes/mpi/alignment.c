/* One rank for each clock asks another for the time, along a binomial tree, and tells the ranks that share
 * its clock. The answer was read somewhere within the round trip, so the shortest trip bounds the error. */
#include "probes/mpi/alignment.h"

#include <mpi.h>
#include <stdio.h>
#include <sys/stat.h>

#include "probes/mpi/map.h"
#include "probes/mpi/ticks.h"

enum { ROUND_TRIPS = 24 };

static MPI_Comm same_clock, leaders;
static int64_t job_zero; /* on rank 0's clock */

static uint64_t time_namespace(void)
{
    struct stat status;
    return stat("/proc/self/ns/time", &status) == 0 ? status.st_ino : 0;
}

/* Containers on one kernel look like several hosts, but share a clock. 0 is not known. */
static int64_t clock_identity(void)
{
    FILE *file = fopen("/proc/sys/kernel/random/boot_id", "re");
    if (!file)
        return 0;
    uint64_t hash = time_namespace();
    for (int letter = 0; (letter = fgetc(file)) != EOF;)
        hash = hash_with(hash, (uint64_t)letter);
    fclose(file);
    return (int64_t)hash;
}

typedef struct {
    int64_t now, identity;
    Alignment alignment;
} Answer;

static void answer(int child, Alignment own, int64_t identity)
{
    for (int trip = 0; trip < ROUND_TRIPS; trip++) {
        Answer reply;
        PMPI_Recv(&reply, sizeof reply, MPI_BYTE, child, 0, leaders, MPI_STATUS_IGNORE);
        reply = (Answer){monotonic_nanoseconds(), identity, own};
        PMPI_Send(&reply, sizeof reply, MPI_BYTE, child, 0, leaders);
    }
}

static Alignment ask(int parent, int64_t identity)
{
    Alignment best = {.error = INT64_MAX};
    Answer reply = {0};
    for (int trip = 0; trip < ROUND_TRIPS; trip++) {
        int64_t before = monotonic_nanoseconds();
        PMPI_Send(&reply, sizeof reply, MPI_BYTE, parent, 0, leaders);
        PMPI_Recv(&reply, sizeof reply, MPI_BYTE, parent, 0, leaders, MPI_STATUS_IGNORE);
        int64_t half = (monotonic_nanoseconds() - before + 1) / 2, middle = before + half;
        if (reply.alignment.error + half < best.error)
            best = (Alignment){reply.now + reply.alignment.offset - middle, reply.alignment.error + half,
                               middle};
    }
    return identity && identity == reply.identity ? reply.alignment : best;
}

static Alignment measure(void)
{
    Alignment own = {-job_zero, 0, monotonic_nanoseconds()};
    if (leaders != MPI_COMM_NULL) {
        int rank = 0, size = 0;
        int64_t identity = clock_identity();
        PMPI_Comm_rank(leaders, &rank);
        PMPI_Comm_size(leaders, &size);
        for (int aligned = 1; aligned < size; aligned *= 2)
            if (rank < aligned && rank + aligned < size)
                answer(rank + aligned, own, identity);
            else if (rank >= aligned && rank < 2 * aligned)
                own = ask(rank - aligned, identity);
    }
    PMPI_Bcast(&own, sizeof own, MPI_BYTE, 0, same_clock);
    return own;
}

Alignment alignment_start(void)
{
    MPI_Comm host;
    int rank = 0;
    PMPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    PMPI_Comm_split(host, (int)(time_namespace() & INT32_MAX), 0, &same_clock);
    PMPI_Comm_free(&host);
    PMPI_Comm_rank(same_clock, &rank);
    PMPI_Comm_split(MPI_COMM_WORLD, rank == 0 ? 0 : MPI_UNDEFINED, 0, &leaders);
    job_zero = monotonic_nanoseconds();
    Alignment alignment = measure();
    PMPI_Barrier(MPI_COMM_WORLD);
    return alignment;
}

Alignment alignment_finish(void)
{
    /* All ranks, but not on the world, where this would release one that hangs in a barrier of the program's.
     */
    PMPI_Barrier(same_clock);
    if (leaders != MPI_COMM_NULL)
        PMPI_Barrier(leaders);
    Alignment alignment = measure();
    PMPI_Comm_free(&same_clock);
    if (leaders != MPI_COMM_NULL)
        PMPI_Comm_free(&leaders);
    return alignment;
}
