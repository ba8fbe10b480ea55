/* The parts of the cores suite's descriptor. */
#ifndef RAFTER_SUITES_CORES_PARTS_H
#define RAFTER_SUITES_CORES_PARTS_H

#include "fit/series.h"
#include "plots/chart.h"
#include "plots/summary.h"

/* The median pair's figure, and the matrix. */
#define CORE_TO_CORE_KEY "cpu.core_to_core.latency"
/* Curves that give each CPU the lowest number in its group: of a tier from 1, and of a kind in hwloc. */
#define TIER_KEY "cpu.core_to_core.tier%d"
#define REPORTED_KEY "cpu.core_to_core.reported.%s"

void cores_fit(Machine *machine, const SeriesList *own);
void cores_audit(Machine *machine, const SeriesList *own);
void cores_summarize(Summary *summary);
void cores_draw(const Machine *machine, GPtrArray *charts);

#endif
