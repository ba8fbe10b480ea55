/* The parts of the memory suite's descriptor. */
#ifndef RAFTER_SUITES_MEMORY_PARTS_H
#define RAFTER_SUITES_MEMORY_PARTS_H

#include "plots/chart.h"
#include "plots/summary.h"

extern const KeyTable memory_keys;
void memory_summarize(Summary *summary);
void memory_draw(const Machine *machine, GPtrArray *charts);

#endif
