/* The density is of time, not of bursts, so that a million tiny bursts weigh what they cost. */
#include "analysis/phases/census.h"

#include <math.h>

/* 52 octaves from a nanosecond or an instruction, by 11 from 1/128 instruction per cycle. */
enum { STEPS_PER_OCTAVE = 16, COLUMNS = 52 * STEPS_PER_OCTAVE, ROWS = 11 * STEPS_PER_OCTAVE, BLUR_STEPS = 4 };

/* In steps. Bursts that differ by 30% come apart, and those of ranks that differ by 10% stay together. */
#define BLUR_WIDTH 1.5
/* Two hills are one where the pass between them is this high, against the lower top. */
#define LEAST_PASS 0.5
#define LEAST_SHARE 0.01
/* Bursts that the system has held up form small hills of duration. So one with few bursts, in all or against
 * the main hill, has to weigh more. */
#define LEAST_BURSTS 4
#define LEAST_OF_MAIN 0.03
#define LEAST_SHARE_OF_FEW 0.05

Census census_begin(bool is_by_counters)
{
    int rows = is_by_counters ? ROWS : 1;
    return (Census){is_by_counters, COLUMNS, rows, g_new0(Tally, (size_t)COLUMNS * (size_t)rows)};
}

void census_clear(Census *census)
{
    g_clear_pointer(&census->cells, g_free);
}

static int step_of(double value, int steps)
{
    double step = log2(value) * (double)STEPS_PER_OCTAVE;
    return (int)CLAMP(step, 0, steps - 1);
}

static bool has_counters(const Burst *burst)
{
    return burst->instructions > 0 && burst->cycles > 0 && isfinite(burst->instructions + burst->cycles);
}

int census_cell(const Census *census, const Burst *burst)
{
    if (!census->is_by_counters)
        return step_of(burst->seconds * 1e9, COLUMNS);
    if (!has_counters(burst))
        return -1;
    return step_of(128 * burst->instructions / burst->cycles, ROWS) * COLUMNS +
           step_of(burst->instructions, COLUMNS);
}

double census_column_seconds(int column)
{
    return 1e-9 * exp2(column / (double)STEPS_PER_OCTAVE);
}

void tally_add_burst(Tally *tally, const Burst *burst)
{
    tally->bursts++;
    tally->seconds += burst->seconds;
    tally->squared_seconds += burst->seconds * burst->seconds;
    if (!has_counters(burst))
        return;
    tally->counted++;
    tally->counted_seconds += burst->seconds;
    tally->instructions += burst->instructions;
    tally->cycles += burst->cycles;
}

void tally_add(Tally *tally, const Tally *other)
{
    tally->bursts += other->bursts;
    tally->seconds += other->seconds;
    tally->squared_seconds += other->squared_seconds;
    tally->counted += other->counted;
    tally->counted_seconds += other->counted_seconds;
    tally->instructions += other->instructions;
    tally->cycles += other->cycles;
}

/* -1 outside the grid. */
static int cell_beside(const Census *census, int cell, int across, int up)
{
    int column = cell % census->columns + across, row = cell / census->columns + up;
    return column >= 0 && column < census->columns && row >= 0 && row < census->rows
               ? row * census->columns + column
               : -1;
}

typedef struct {
    int cell;
    double density;
} Height;

static int highest_first(const void *a, const void *b)
{
    const Height *first = a, *second = b;
    return first->density != second->density ? (first->density < second->density ? 1 : -1)
                                             : first->cell - second->cell;
}

static double *blurred(const Census *census)
{
    int cells = census->columns * census->rows;
    double *density = g_new0(double, (size_t)cells);
    for (int cell = 0; cell < cells; cell++)
        for (int up = -BLUR_STEPS; up <= BLUR_STEPS && census->cells[cell].seconds > 0; up++)
            for (int across = -BLUR_STEPS; across <= BLUR_STEPS; across++) {
                int near = cell_beside(census, cell, across, up);
                if (near >= 0)
                    density[near] += census->cells[cell].seconds *
                                     exp(-(across * across + up * up) / (2 * BLUR_WIDTH * BLUR_WIDTH));
            }
    return density;
}

static int top_of(int *above, int cell)
{
    while (above[cell] != cell)
        cell = above[cell] = above[above[cell]];
    return cell;
}

/* A cell joins its highest neighbour's hill. If it touches another hill too, it is a pass between them. */
static void flood_cell(const Census *census, const double *density, int *above, int cell)
{
    int near[8], count = 0;
    above[cell] = cell;
    for (int i = 0; i < 9; i++) {
        int other = cell_beside(census, cell, i % 3 - 1, i / 3 - 1);
        if (other < 0 || other == cell || above[other] < 0)
            continue;
        near[count++] = other;
        if (above[cell] == cell || density[other] > density[above[cell]])
            above[cell] = other;
    }
    for (int i = 0; i < count; i++) {
        int own = top_of(above, cell), other = top_of(above, near[i]);
        int lower = density[other] < density[own] ? other : own;
        if (own != other && density[cell] >= LEAST_PASS * density[lower])
            above[lower] = lower == own ? other : own;
    }
}

/* For each cell one nearer to its hill's top, or -1. */
static int *find_hills(const Census *census)
{
    int cells = census->columns * census->rows, *above = g_new(int, (size_t)cells);
    g_autofree double *density = blurred(census);
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(Height));
    for (int cell = 0; cell < cells; cell++) {
        above[cell] = -1;
        if (density[cell] > 0)
            g_array_append_val(heights, ((Height){cell, density[cell]}));
    }
    g_array_sort(heights, highest_first);
    for (guint i = 0; i < heights->len; i++)
        flood_cell(census, density, above, g_array_index(heights, Height, i).cell);
    return above;
}

static GArray *heavy_hills(const Census *census, const Tally *hills, double seconds)
{
    int cells = census->columns * census->rows;
    const Tally *heaviest = hills;
    for (int cell = 0; cell < cells; cell++)
        heaviest = hills[cell].seconds > heaviest->seconds ? &hills[cell] : heaviest;
    GArray *tops = g_array_new(FALSE, FALSE, sizeof(Height));
    for (int cell = 0; cell < cells; cell++) {
        bool has_few = !census->is_by_counters &&
                       hills[cell].bursts < fmax(LEAST_BURSTS, LEAST_OF_MAIN * heaviest->bursts);
        if (hills[cell].seconds > (has_few ? LEAST_SHARE_OF_FEW : LEAST_SHARE) * seconds)
            g_array_append_val(tops, ((Height){cell, hills[cell].seconds}));
    }
    g_array_sort(tops, highest_first);
    return tops;
}

Clusters census_clusters(const Census *census, double seconds)
{
    int cells = census->columns * census->rows;
    g_autofree int *above = find_hills(census);
    g_autofree Tally *hills = g_new0(Tally, (size_t)cells);
    Clusters clusters = {.phase_of_cell = g_new(int8_t, (size_t)cells)};
    for (int cell = 0; cell < cells; cell++) {
        clusters.phase_of_cell[cell] = NO_PHASE;
        if (above[cell] >= 0)
            tally_add(&hills[top_of(above, cell)], &census->cells[cell]);
    }
    g_autoptr(GArray) tops = heavy_hills(census, hills, seconds);
    for (; clusters.count < (int)MIN(tops->len, MOST_PHASES); clusters.count++) {
        int top = g_array_index(tops, Height, clusters.count).cell;
        clusters.phase_of_cell[top] = (int8_t)clusters.count;
        clusters.tallies[clusters.count] = hills[top];
    }
    for (int cell = 0; cell < cells; cell++)
        if (above[cell] >= 0)
            clusters.phase_of_cell[cell] = clusters.phase_of_cell[top_of(above, cell)];
    return clusters;
}
