/* Prints the CPU time of one call in nanoseconds, for several kinds, on a rank that talks to itself. It
 * includes the time of the probe's thread and of writing the file. */
#include <mpi.h>
#include <stdio.h>

#include "common/clock.h"

enum { LAPS = 200000 };

static char out[8], in[8];

static int messages(void)
{
    MPI_Request request;
    MPI_Irecv(in, 8, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
    MPI_Send(out, 8, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return 3;
}

static int collective(void)
{
    MPI_Allreduce(out, in, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    return 1;
}

static int poll(void)
{
    int flag = 0;
    MPI_Iprobe(0, 0, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
    return 1;
}

static double nanoseconds_of(int (*lap)(void))
{
    double start = clock_read(CLOCK_PROCESS_CPUTIME_ID), calls = 0;
    for (int i = 0; i < LAPS; i++)
        calls += lap();
    return (clock_read(CLOCK_PROCESS_CPUTIME_ID) - start) * 1e9 / calls;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    printf("%g ", nanoseconds_of(messages));
    printf("%g ", nanoseconds_of(collective));
    printf("%g\n", nanoseconds_of(poll));
    return MPI_Finalize();
}
