/* Finds the gaps that hide a step or a bend. */
#include "drivers/mpi/sizes.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define LEAST_DEPARTURE 0.03
/* A break that is known to within this ratio is known well enough. */
#define NARROWEST_GAP 1.05
/* Across such a gap, this ratio of times is a step. */
#define LEAST_STEP 1.2
/* The largest size has a neighbour on one side only, so that one must be near. */
#define LAST_GAP 1.2
/* Large messages take long to time, and their bends are the caches' gentle ones. */
#define COSTLY_BYTES (1 << 20)
#define COSTLY_URGENCY 0.3

int sizes_first(uint64_t largest, uint64_t sizes[MOST_FIRST_SIZES])
{
    int count = 0;
    for (uint64_t bytes = 0; bytes < largest; bytes = bytes ? 2 * bytes : 1)
        sizes[count++] = bytes;
    sizes[count++] = largest;
    return count;
}

static int by_bytes(const void *a, const void *b)
{
    uint64_t left = ((const TimedSize *)a)->bytes, right = ((const TimedSize *)b)->bytes;
    return (left > right) - (left < right);
}

static double departure(const TimedSize *timed, int count, int position)
{
    if (position == 0 || position == count - 1)
        return 0;
    TimedSize before = timed[position - 1], own = timed[position], after = timed[position + 1];
    double part = (double)(own.bytes - before.bytes) / (double)(after.bytes - before.bytes);
    return fabs((before.seconds + part * (after.seconds - before.seconds)) / own.seconds - 1);
}

static uint64_t middle_of(const TimedSize *gap)
{
    return (uint64_t)round(sqrt((double)gap[0].bytes * (double)gap[1].bytes));
}

/* A step inside a gap makes both of its ends depart, so such gaps go first. 0 for a gap to leave alone. */
static double urgency(const TimedSize *timed, int count, int gap)
{
    double low = departure(timed, count, gap), high = departure(timed, count, gap + 1);
    uint64_t middle = middle_of(timed + gap);
    if (fmax(low, high) < LEAST_DEPARTURE || middle <= timed[gap].bytes || middle >= timed[gap + 1].bytes ||
        (double)timed[gap + 1].bytes < NARROWEST_GAP * (double)timed[gap].bytes)
        return 0;
    /* Inside a step that is half found, one end lies close to its other neighbour and hardly departs. */
    double jump = timed[gap + 1].seconds / timed[gap].seconds /
                      ((double)timed[gap + 1].bytes / (double)timed[gap].bytes) -
                  1;
    return fmax(jump, fmin(low, high) + 0.1 * fmax(low, high)) *
           (timed[gap].bytes < COSTLY_BYTES ? 1 : COSTLY_URGENCY);
}

static bool is_among(const uint64_t *sizes, int count, uint64_t bytes)
{
    for (int i = 0; i < count; i++)
        if (sizes[i] == bytes)
            return true;
    return false;
}

/* A step rests on one size on each side. A second one, a byte further out, confirms it. Returns a size that
 * is still wanted beside the gap, or 0. */
static uint64_t wanted_twin(const TimedSize *timed, int count, int gap, int side)
{
    const TimedSize *low = &timed[gap], *high = low + 1;
    bool is_narrow = (double)high->bytes < NARROWEST_GAP * (double)low->bytes && high->bytes > low->bytes + 1;
    if (!is_narrow || fmax(high->seconds / low->seconds, low->seconds / high->seconds) < LEAST_STEP ||
        gap == 0 || gap + 2 == count)
        return 0;
    uint64_t twin = side ? high->bytes + 1 : low->bytes - 1;
    return twin == (side ? high[1].bytes : low[-1].bytes) ? 0 : twin;
}

static int pick_confirming(const TimedSize *timed, int count, int most, uint64_t *sizes)
{
    int picked = 0;
    if (count > 1 && most > 0 && (double)timed[count - 1].bytes > LAST_GAP * (double)timed[count - 2].bytes &&
        departure(timed, count, count - 2) >= LEAST_DEPARTURE)
        sizes[picked++] = timed[count - 1].bytes / 8 * 7;
    for (int i = 0; i < 2 * (count - 1) && picked < most; i++) {
        uint64_t twin = wanted_twin(timed, count, i / 2, i % 2);
        if (twin && !is_among(sizes, picked, twin))
            sizes[picked++] = twin;
    }
    return picked;
}

int sizes_refine(TimedSize *timed, int count, int most, uint64_t *sizes)
{
    qsort(timed, (size_t)count, sizeof *timed, by_bytes);
    int picked = pick_confirming(timed, count, most, sizes);
    for (; picked < most; picked++) {
        double highest = 0;
        for (int gap = 0; gap + 1 < count; gap++)
            if (urgency(timed, count, gap) > highest && !is_among(sizes, picked, middle_of(timed + gap))) {
                highest = urgency(timed, count, gap);
                sizes[picked] = middle_of(timed + gap);
            }
        if (highest == 0)
            break;
    }
    return picked;
}
