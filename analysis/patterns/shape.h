/* What a pattern is, apart from its bytes: its kind, and the grid, root or stages that fix its pairs. */
#ifndef RAFTER_ANALYSIS_PATTERNS_SHAPE_H
#define RAFTER_ANALYSIS_PATTERNS_SHAPE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_AXES = 4 };

typedef struct {
    uint32_t extent, stride; /* the stride is in places */
    bool is_periodic;        /* never at an extent of 2, where it makes no difference */
} GridAxis;

/* Places that the axes do not reach, below the first stride or above the last, are copies of the grid. */
typedef struct {
    int dimensions;
    GridAxis axes[MOST_AXES]; /* the fastest first */
    uint32_t places;
    GArray *ranks; /* the uint32_t rank at each place; NULL where that is the place itself */
} Grid;

static inline uint32_t grid_rank(const Grid *grid, uint32_t place)
{
    return grid->ranks ? g_array_index(grid->ranks, uint32_t, place) : place;
}

static inline uint32_t grid_coordinate(GridAxis axis, uint32_t place)
{
    return place / axis.stride % axis.extent;
}

static inline uint32_t grid_copies(const Grid *grid)
{
    uint32_t copies = grid->places;
    for (int a = 0; a < grid->dimensions; a++)
        copies /= grid->axes[a].extent;
    return copies;
}

typedef enum {
    PATTERN_NEIGHBOURS,
    PATTERN_WAVEFRONT,
    PATTERN_BUTTERFLY,
    PATTERN_TRANSPOSE,
    PATTERN_BROADCAST,
    PATTERN_REDUCE,
    PATTERN_ALL_TO_ALL,
} PatternKind;

typedef struct {
    PatternKind kind;
    Grid grid;       /* of neighbours, a wavefront or a transpose; it owns a reference to its ranks */
    int neighbours;  /* of a rank in the grid's middle */
    int reach;       /* of neighbours in one dimension: how many on each side */
    bool is_one_way; /* neighbours around a periodic grid, in one direction of each axis */
    bool has_diagonals;
    uint32_t stages; /* of a butterfly: the bits in which partners differ */
    uint32_t root;   /* of a broadcast or reduction */
    bool is_tree;
    GridAxis group; /* of an all-to-all: the ranks that take part together */
} Shape;

#endif
