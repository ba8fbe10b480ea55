/* The counts in the output of likwid-perfctr and likwid-mpirun: one set per region, group and node. */
#ifndef RAFTER_LIKWID_H
#define RAFTER_LIKWID_H

#include "formats/points/likwid_rows.h"
#include "formats/points/points_reader.h"

typedef struct {
    double totals[TOTALS]; /* over the threads; NAN where not measured */
    double seconds;        /* the longest thread's */
    int threads;           /* that did flops */
    const char *precision; /* that FLOPS_ANY is said to have, or NULL */
} LikwidCounts;

typedef struct {
    const char *region, *host; /* the host is empty for likwid-perfctr */
    guint node, nodes;         /* the host's position among the run's, and their number */
    LikwidCounts counts;
} LikwidGroup;

typedef bool LikwidVisitor(const LikwidGroup *group, void *data, GError **error);

/* Visits the groups that have a count. Notes go to the reading's points. */
bool likwid_visit(const PointsText *file, const PointsReading *reading, LikwidVisitor *visit, void *data,
                  GError **error);

#endif
