/* simulated FOLDER: an MPI program for SimGrid that writes its own trace, and prints its simulated time.
 *
 * A step computes unevenly, shifts a large halo along the rows of a square grid, exchanges a small one with
 * the neighbours above and below, and sums over all ranks. */
#include <mpi.h>
#include <unistd.h>

#include "tests/analysis/messages/events_writer.h"

enum { STEPS = 20, LARGE = 200000, SMALL = 2000 };

static char out[LARGE], in[LARGE];

static void shift(FILE *file, int to, int from)
{
    double enter = MPI_Wtime();
    MPI_Sendrecv(out, LARGE, MPI_BYTE, to, 0, in, LARGE, MPI_BYTE, from, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    write_call(file, NAME_SENDRECV, enter, MPI_Wtime(), 2);
    write_message(file, TRACE_SEND, to, 0, LARGE, 0);
    write_message(file, TRACE_RECEIVE, from, 0, LARGE, 0);
}

static void exchange(FILE *file, int to, int from, uint32_t number)
{
    MPI_Request request;
    double enter = MPI_Wtime();
    MPI_Irecv(in, SMALL, MPI_BYTE, from, 1, MPI_COMM_WORLD, &request);
    write_call(file, NAME_IRECV, enter, MPI_Wtime(), 1);
    write_message(file, TRACE_RECEIVE, from, 1, SMALL, number);
    enter = MPI_Wtime();
    MPI_Send(out, SMALL, MPI_BYTE, to, 1, MPI_COMM_WORLD);
    write_call(file, NAME_SEND, enter, MPI_Wtime(), 1);
    write_message(file, TRACE_SEND, to, 1, SMALL, 0);
    enter = MPI_Wtime();
    MPI_Waitall(1, &request, MPI_STATUSES_IGNORE);
    write_call(file, NAME_WAITALL, enter, MPI_Wtime(), 1);
    write_completion(file, TRACE_RECEIVED, from, 1, SMALL, number);
}

static void sum(FILE *file)
{
    double enter = MPI_Wtime(), total = 0;
    MPI_Allreduce(&enter, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    write_call(file, NAME_ALLREDUCE, enter, MPI_Wtime(), 1);
    write_collective(file, TRACE_ALLREDUCE, 0, TRACE_ANY, sizeof total);
}

int main(int argc, char **argv)
{
    int rank = 0, ranks = 0, side = 1;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    while (side * side < ranks)
        side++;
    int row = rank - rank % side, left = row + (rank + side - 1) % side, right = row + (rank + 1) % side,
        above = (rank + ranks - side) % ranks, below = (rank + side) % ranks;
    double start = MPI_Wtime();
    FILE *file = write_start(argv[1], rank, ranks, start);
    for (uint32_t step = 0; step < STEPS; step++) {
        usleep(30 + ((uint32_t)rank * 7 + step * 13) % 20);
        shift(file, right, left);
        shift(file, left, right);
        exchange(file, above, below, 2 * step + 1);
        exchange(file, below, above, 2 * step + 2);
        sum(file);
    }
    double end = MPI_Wtime(), latest = 0;
    write_end(file, end);
    MPI_Reduce(&end, &latest, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%.9f\n", latest - start);
    return MPI_Finalize();
}
