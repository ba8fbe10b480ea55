/* A crew: the seats that run a case together, and the caches that they reach. */
#ifndef RAFTER_CPU_CREW_H
#define RAFTER_CPU_CREW_H

#include "drivers/node/node.h"

typedef struct Crew {
    char group[48]; /* a key qualifier such as "core=efficiency"; empty for the first `count` seats of the
                       node */
    int count;
    int levels;
    double cache_bytes[CACHE_LEVELS], cache_instances[CACHE_LEVELS]; /* over all the instances in use */
    struct Crew *next;
    int seats[]; /* positions in the node's seats */
} Crew;

/* NULL `seats` means the first `count`. Release the crew with free. */
Crew *crew_new(const Node *node, const char *group, const int *seats, int count);

/* All levels together, because a cache may hold nothing that the one below it holds. Where no cache is
 * reported, a guess that is on the safe side of processors so far. */
uint64_t crew_cache_bytes(const Crew *crew);

/* Of a cache level, counted from 0: "l1" and so on, and a working set that lies well inside it. */
const char *crew_level_name(int level);
uint64_t crew_size_inside(const Crew *crew, int level);

/* The CPUs as a list such as "0-3,8". */
void crew_cpus(const Crew *crew, const Node *node, char *text, size_t bytes);

void crew_record(const Crew *crew, const Node *node, Writer *writer);

/* The seats on cores of one kind, fastest kind first, with a name for the kind. Returns their count, which is
 * 0 past the last kind that has seats, and for every kind when all seats are alike. */
int crew_core_kind(const Node *node, int position, int *seats, char *name, size_t name_bytes);

#endif
