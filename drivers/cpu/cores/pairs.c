/* Near distances find the small groups. The others are spread evenly up to half the ring, where a guest's
 * hidden sibling threads lie, so that every part of the matrix has measured cells. */
#include "drivers/cpu/cores/pairs.h"

#include <math.h>

enum { LEAST_DISTANCES = 4, DISTANCES_PER_NEAR_ONE = 4, LEAST_NEAR = 2 };

void pairs_choose(Pairs *pairs, int cpus, double most)
{
    int half = cpus / 2, all = cpus * (cpus - 1) / 2;
    int count = most >= all ? half : (int)fmin(half, fmax(LEAST_DISTANCES, most / cpus));
    int near = (int)fmax(LEAST_NEAR, floor((double)count / DISTANCES_PER_NEAR_ONE));
    *pairs = (Pairs){.cpus = cpus, .distance_count = count};
    for (int i = 1; i <= count; i++)
        pairs->distances[i - 1] = i <= near ? i : near + (half - near) * (i - near) / (count - near);
    /* At half of an even ring, each pair would come twice. */
    pairs->count = count * cpus - (cpus % 2 == 0 ? half : 0);
}

Pair pairs_at(const Pairs *pairs, int position)
{
    int first = position % pairs->cpus;
    return (Pair){first, (first + pairs->distances[position / pairs->cpus]) % pairs->cpus};
}
