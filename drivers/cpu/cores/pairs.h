/* Chooses which pairs of CPUs to measure. The CPUs stand in a ring, in the topology's order, and each is
 * paired with those at the same few distances after it. */
#ifndef RAFTER_DRIVERS_CPU_CORES_PAIRS_H
#define RAFTER_DRIVERS_CPU_CORES_PAIRS_H

/* The matrix of this many takes 9 MB of machine.json. */
enum { MOST_PAIRED_CPUS = 512 };

typedef struct {
    int cpus, count; /* the count is of pairs */
    int distance_count, distances[MOST_PAIRED_CPUS / 2];
} Pairs;

typedef struct {
    int first, second; /* positions in the ring */
} Pair;

/* All pairs if they are no more than `most`. Otherwise about that many, but at least a few for each CPU. */
void pairs_choose(Pairs *pairs, int cpus, double most);

Pair pairs_at(const Pairs *pairs, int position);

#endif
