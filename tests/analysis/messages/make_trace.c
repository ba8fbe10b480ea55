/* make-trace FOLDER SIDE STEPS: a trace of a periodic grid of SIDE x SIDE ranks, with ten calls a step.
 *
 * A step takes 1 ms. The last rank computes for 0.8 ms of it and the others for less, down to 0.4 ms on rank
 * 0, so the load balance is 75% and the transfer efficiency 80%. */
#include <stdbool.h>

#include "tests/analysis/messages/events_writer.h"

enum { NEIGHBOURS = 4, HALO_BYTES = 8192 };

#define STEP 1e-3
#define POST 1e-6

static void write_step(FILE *file, const int *neighbours, uint32_t step, double computing)
{
    double start = step * STEP, time = start + computing;
    uint32_t first = 2 * NEIGHBOURS * step + 1;
    for (uint32_t i = 0; i < 2 * NEIGHBOURS; i++) {
        bool sends = i >= NEIGHBOURS;
        int side = (int)i % NEIGHBOURS;
        write_call(file, sends ? NAME_ISEND : NAME_IRECV, time + i * POST, time + (i + 1) * POST, 1);
        write_message(file, sends ? TRACE_SEND : TRACE_RECEIVE, neighbours[side], sends ? side ^ 1 : side,
                      HALO_BYTES, first + i);
    }
    write_call(file, NAME_WAITALL, time + 2 * NEIGHBOURS * POST, time + 0.1 * STEP, 2 * NEIGHBOURS);
    for (uint32_t i = 0; i < 2 * NEIGHBOURS; i++)
        write_completion(file, i < NEIGHBOURS ? TRACE_RECEIVED : TRACE_DONE, neighbours[i % NEIGHBOURS],
                         (int)i, HALO_BYTES, first + i);
    write_call(file, NAME_ALLREDUCE, time + 0.1 * STEP, start + STEP, 1);
    write_collective(file, TRACE_ALLREDUCE, 0, TRACE_ANY, sizeof(double));
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    int side = (int)strtol(argv[2], NULL, 10), ranks = side * side;
    uint32_t steps = (uint32_t)strtoul(argv[3], NULL, 10);
    for (int rank = 0; rank < ranks; rank++) {
        int x = rank % side, row = rank - x;
        int neighbours[NEIGHBOURS] = {row + (x + side - 1) % side, row + (x + 1) % side,
                                      (rank + ranks - side) % ranks, (rank + side) % ranks};
        FILE *file = write_start(argv[1], rank, ranks, 0);
        for (uint32_t step = 0; step < steps; step++)
            write_step(file, neighbours, step, (0.4 + 0.4 * rank / (ranks - 1)) * STEP);
        write_end(file, steps * STEP);
    }
    return 0;
}
