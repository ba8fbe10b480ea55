/* The parts of the openmp suite's descriptor. */
#ifndef RAFTER_SUITES_OPENMP_PARTS_H
#define RAFTER_SUITES_OPENMP_PARTS_H

#include "fit/series.h"
#include "plots/chart.h"
#include "plots/summary.h"

typedef enum { FAMILY_REGIONS, FAMILY_EXCLUSION, FAMILY_TASKS, FAMILY_SCHEDULES } ConstructFamily;

typedef struct {
    const char *name, *label; /* the name follows "openmp." in its key */
    ConstructFamily family;
} ShownConstruct;

/* Both end with NULL. */
extern const ShownConstruct shown_constructs[];
extern const char *const schedule_names[];

void openmp_fit(Machine *machine, const SeriesList *own);
void openmp_remark(const Machine *machine, Table *table);
void openmp_summarize(Summary *summary);
void openmp_draw(const Machine *machine, GPtrArray *charts);

#endif
