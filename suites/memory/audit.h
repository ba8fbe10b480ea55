/* Holds the memory suite's results against the roofs. */
#ifndef RAFTER_SUITES_MEMORY_AUDIT_H
#define RAFTER_SUITES_MEMORY_AUDIT_H

#include "fit/series.h"

void audit_memory(Machine *machine, const SeriesList *own);

#endif
