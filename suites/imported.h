/* The keys, tables and charts of figures that no suite measures, and only other tools give. */
#ifndef RAFTER_SUITES_IMPORTED_H
#define RAFTER_SUITES_IMPORTED_H

#include "plots/summary.h"

extern const KeyTable imported_keys;

void imported_summarize(Summary *summary);

/* Appends Chart pointers. */
void imported_draw(const Machine *machine, GPtrArray *charts);

#endif
