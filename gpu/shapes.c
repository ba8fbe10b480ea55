/* The tables of launch shapes. */
#include "gpu/shapes.h"

enum { MOST_SHAPES = 5 };
typedef Shape Shapes[WORK_KINDS][MOST_SHAPES + 1];

/* A resident kernel gets one block per multiprocessor: a second would find its lines in L1 whatever the
 * working set. */
static const Shapes on_gpu = {
    [WORK_FMA] = {{128, 4}, {256, 4}, {256, 8}, {512, 2}, {1024, 1}},
    [WORK_SHARED] = {{GPU_SHARED_THREADS, 2}, {GPU_SHARED_THREADS, 4}},
    [WORK_RESIDENT] = {{256, 1}, {512, 1}, {1024, 1}},
    [WORK_TILES] = {{256, 4}, {256, 1}, {128, 1}, {512, 2}, {1024, 1}},
    [WORK_STREAMS] = {{128, 1}, {256, 1}, {512, 1}},
};

/* A core runs a block's threads one after another, each to its end, so in a resident kernel of many threads
 * each would keep its own few lines in L1. Many blocks keep the cores evenly busy. Every shape costs a
 * compilation. */
static const Shapes on_cpu = {
    [WORK_FMA] = {{1, 64}},
    [WORK_RESIDENT] = {{1, 32}},
    [WORK_TILES] = {{1, 256}},
    [WORK_STREAMS] = {{256, 1}},
};

const Shape *shapes_for(const DeviceInfo *info, Work work)
{
    return (info->is_cpu ? on_cpu : on_gpu)[work == WORK_MUL_ADD ? WORK_FMA : work];
}
