/* A machine's figures over time, and their lasting changes. */
#ifndef RAFTER_ANALYSIS_HISTORY_H
#define RAFTER_ANALYSIS_HISTORY_H

#include "analysis/fleet/circumstances.h"
#include "analysis/history/stretches.h"
#include "plots/chart.h"

/* One figure over the runs. Ratios are below 1 when worse, for times too. */
typedef struct {
    const Figure *example; /* for the key, the unit and the name */
    GArray *observations;  /* of the runs that have a usable value */
    GArray *stretches;
    double noise;
    double level;    /* the latest, in base units */
    double standing; /* its ratio to the best level that has lasted */
    double latest;   /* the latest usable run's ratio to the level, if that run is odd; otherwise NAN */
    bool is_lost;    /* most runs had it, and the last LASTING_RUNS have not */
} Track;

typedef struct {
    const Track *track;
    guint last_before, first_after; /* positions among the runs */
    guint runs;                     /* at the new level */
    double before, after, ratio;
    GArray *alterations; /* between those two runs */
} Change;

typedef struct {
    GPtrArray *runs;   /* in order of time */
    GArray *times;     /* theirs */
    GPtrArray *tracks; /* owned */
    GArray *changes;   /* in order of time, and the worst of one run first */
    double threshold;  /* 0 when there is none */
    GPtrArray *warnings;
} History;

/* Every run has a date, and outlives the history. `patterns` are figure_is_watched's, but only one that names
 * a node picks single nodes of a job. It copies `warnings`, and adds its own. */
History *history_new(const GPtrArray *runs, char *const *patterns, double threshold,
                     const GPtrArray *warnings);
void history_free(History *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

/* Whether history_new would follow the figure. */
bool history_follows(const Machine *run, const Figure *figure, char *const *patterns);

bool history_fails(const History *history, const Track *track);

/* STATUS_THRESHOLD, naming the worst, if any track fails. */
bool history_check(const History *history, GError **error);

/* The day of the run at that position, with its time where several runs share the day. */
Text history_date(const History *history, guint run);

/* Its figure's name, with the node if it is one node's. */
Text track_name(const Track *track);

/* An array of Table pointers that owns them. */
GPtrArray *history_tables(const History *history);
json_t *history_to_json(const History *history);

/* A panel for each track. Where not all fit, those with a change do; `left_out` counts the rest. */
Chart *history_chart(const History *history, guint *left_out);

#endif
