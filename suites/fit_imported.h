/* Fits measurements that another tool made. */
#ifndef RAFTER_FIT_IMPORTED_H
#define RAFTER_FIT_IMPORTED_H

#include "fit/series.h"

/* Adds the fits of sweeps and ping-pong curves, which come without a topology, to a machine that holds what
 * the tool stated. Levels fitted from a device's sweep replace all its stated ones. Then adds the figures
 * that follow from several files. */
void fit_imported(Machine *machine, const SeriesList *series);

#endif
