/* Counts the further traffic and the work within the core of a pull solver with an array per population. */
#include "analysis/lbm/lbm_refined.h"

#include <math.h>

#define LINE_CELLS 8.0
/* A face's five populations are read once, and written with a write-allocate read. */
#define PACKING_TRAFFIC_PER_CELL (3 * 5 * 8.0)
/* The additions, multiplications and fused pairs of a BGK collision that shares what opposite populations
 * can. */
#define OPERATIONS_PER_CELL 135
#define NAMED_BYTES_PER_CELL (2 * 19 * 8.0)

/* Along the rows each value of a face has a cache line of its own, unless the rows wrap round within the
 * rank. */
static double packed_cells(const LbmLayout *layout)
{
    const int last = LBM_AXES - 1;
    double cells = 0, with_halo = 1;
    for (int axis = 0; axis < LBM_AXES; axis++)
        with_halo *= layout->block[axis] + 2;
    for (int axis = 0; axis < LBM_AXES; axis++)
        cells += 2 * with_halo / (layout->block[axis] + 2) *
                 (axis < last                                           ? 1
                  : layout->leaves_node[last] || layout->node[last] > 1 ? LINE_CELLS
                                                                        : 0);
    return cells;
}

/* One rank's share of a node's rate; INFINITY where the machine has none. */
static double rank_rate(const Machine *machine, const char *key, int ranks)
{
    Reading reading;
    return reading_of_bandwidth(machine, key, ranks, &reading, NULL) && reading.value > 0
               ? reading.value / ranks
               : INFINITY;
}

/* A cell's 250 instructions fill a core's window, so the next misses do not start while it computes. As ranks
 * saturate memory, one's arithmetic hides behind the others' traffic. */
static double core_seconds_per_cell(const Machine *machine, int ranks)
{
    double unsaturated =
        fmin(1, rank_rate(machine, LBM_MEMORY_KEY, ranks) / rank_rate(machine, LBM_MEMORY_KEY, 1));
    return unsaturated * (OPERATIONS_PER_CELL / rank_rate(machine, "cpu.fp64.nofma", ranks) +
                          NAMED_BYTES_PER_CELL / rank_rate(machine, "cpu.l1.copy.bandwidth", ranks));
}

LbmRefined lbm_refine(const Machine *machine, const LbmPrediction *prediction)
{
    const LbmLayout *layout = &prediction->layout;
    double row = layout->block[LBM_AXES - 1], swept_share = ceil((row + 2) / LINE_CELLS) * LINE_CELLS / row;
    LbmRefined refined = {.halo_seconds = prediction->computation_seconds * (swept_share - 1),
                          .packing_seconds = prediction->computation_seconds * PACKING_TRAFFIC_PER_CELL *
                                             packed_cells(layout) / prediction->traffic,
                          .core_seconds = lbm_volume(layout->block) * swept_share *
                                          core_seconds_per_cell(machine, layout->ranks_per_node)};
    refined.seconds =
        prediction->seconds + refined.halo_seconds + refined.packing_seconds + refined.core_seconds;
    refined.lups = layout->cells / refined.seconds;
    return refined;
}
