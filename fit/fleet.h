/* Holds each node's figures against those of the nodes with the same hardware. */
#ifndef RAFTER_FIT_FLEET_H
#define RAFTER_FIT_FLEET_H

#include "fit/members.h"

typedef enum {
    STANDING_USUAL,
    STANDING_FAST,
    STANDING_DOUBTFUL, /* as far behind as a slow one, but its own range is wide enough to explain that */
    STANDING_SLOW,
    STANDING_MISSING, /* it has no value, where most of its group have */
    STANDING_UNJUDGED /* it has no value, or its group has too few usable ones */
} Standing;

typedef struct {
    char *hardware;
    GPtrArray *members;       /* one for each node */
    GPtrArray *distributions; /* owned */
} NodeGroup;

/* One figure over one group. */
typedef struct {
    const NodeGroup *group;
    char *key;             /* without @node */
    const Figure *example; /* for the unit and the name */
    GArray *scores;
    guint usable;   /* how many of their figures are */
    double median;  /* of the nodes that belong together, in base units; NAN when none is usable */
    double scatter; /* their standard deviation, as a part of the median */
    double limit;   /* the ratio below which a node is slow; NAN with under two usable values */
} Distribution;

/* One figure of one node. */
typedef struct {
    const Distribution *distribution;
    const Member *member;
    const Figure *figure; /* NULL where the node has none */
    double ratio;         /* to the median, below 1 when worse, for times too; NAN when not judged */
    Standing standing;
} Score;

typedef struct {
    GPtrArray *members; /* owned */
    GPtrArray *groups;  /* owned, the largest first */
    GPtrArray *scores;  /* all of them, the lowest ratio first and those without one last */
    guint nodes;
    guint repeated; /* the nodes that have a figure in several runs, of which the latest counts */
} Fleet;

/* `patterns` are figure_is_watched's. The runs must outlive the fleet. */
Fleet *fleet_new(const Machine *const *runs, guint count, char *const *patterns);
void fleet_free(Fleet *fleet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fleet, fleet_free)

/* An array of each node's array of scores, both in order of appearance. */
GPtrArray *scores_by_node(const GPtrArray *scores);

/* The same for the scores with that standing, so with the worst first. */
GPtrArray *fleet_nodes_with(const Fleet *fleet, Standing standing);

#endif
