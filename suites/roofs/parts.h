/* The parts of the roofs suite's descriptor. */
#ifndef RAFTER_SUITES_ROOFS_PARTS_H
#define RAFTER_SUITES_ROOFS_PARTS_H

#include "plots/chart.h"
#include "plots/summary.h"

extern const KeyTable roofs_keys;
void roofs_summarize(Summary *summary);
void roofs_remark(const Machine *machine, Table *table);
void roofs_draw(const Machine *machine, GPtrArray *charts);

#endif
