/* Holds the CPU's ceilings against each other. */
#ifndef RAFTER_SUITES_ROOFS_AUDIT_H
#define RAFTER_SUITES_ROOFS_AUDIT_H

#include "fit/series.h"

void audit_roofs(Machine *machine, const SeriesList *series);

#endif
