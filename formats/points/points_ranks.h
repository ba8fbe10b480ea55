/* Joins the rows that a program's MPI ranks wrote into one point per region and node, since roofs are a
 * node's. Flops and bytes are summed, and the time is the longest. */
#ifndef RAFTER_POINTS_RANKS_H
#define RAFTER_POINTS_RANKS_H

#include "model/points.h"

typedef struct Ranks Ranks;

typedef struct {
    const char *host, *rank;
    const char *ranks; /* how many the run had; empty when the launcher did not say */
} RankOrigin;

Ranks *ranks_new(void);
void ranks_free(Ranks *ranks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ranks, ranks_free)

/* `point` has flops, seconds and one level. Fails for rows that cannot be of one run. */
bool ranks_add(Ranks *ranks, const AppPoint *point, RankOrigin origin, GError **error);

bool ranks_finish(const Ranks *ranks, Points *points, GError **error);

#endif
