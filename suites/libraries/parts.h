/* The parts of the libraries suite's descriptor. */
#ifndef RAFTER_SUITES_LIBRARIES_PARTS_H
#define RAFTER_SUITES_LIBRARIES_PARTS_H

#include "fit/series.h"
#include "plots/chart.h"
#include "plots/summary.h"

void libraries_fit(Machine *machine, const SeriesList *own);
void libraries_audit(Machine *machine, const SeriesList *own);
void libraries_summarize(Summary *summary);
void libraries_remark(const Machine *machine, Table *table);
void libraries_draw(const Machine *machine, GPtrArray *charts);

enum { ROUTINES = 2 };

static inline const char *routine_name(int routine)
{
    return routine == 0 ? "dgemm" : "sgemm";
}

#endif
