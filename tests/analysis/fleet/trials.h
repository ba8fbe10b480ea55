/* Made-up fleets and histories with known faults, and what Rafter makes of them over many seeds. */
#ifndef RAFTER_TESTS_TRIALS_H
#define RAFTER_TESTS_TRIALS_H

#include <glib.h>

double random_normal(GRand *random);

typedef struct {
    int planted, missed; /* faults or changes */
    int misdated;        /* changes that were found, but at another run */
    int false_alarms;    /* trials that name anything that was not planted */
} Tally;

/* Each node has eight headline figures, and each slow node is slow in one of them. */
typedef struct {
    int nodes, slow;
    double scatter, fault;  /* parts of the value */
    double reach;           /* of every range; 0 is 5% */
    gboolean is_one_figure; /* all faults are in the same one */
} FleetTrial;

Tally try_fleets(FleetTrial trial, guint32 seeds);

/* One figure, night after night. */
typedef struct {
    int runs, runs_after; /* in all, and at the new level */
    double noise, change;
    double odd_share;   /* of the nights, which lose 10% to 50%; none is next to the change */
    double correlation; /* of the noise from one night to the next */
} HistoryTrial;

Tally try_histories(HistoryTrial trial, guint32 seeds);

#endif
