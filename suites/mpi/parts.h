/* The parts of the mpi suite's descriptor. */
#ifndef RAFTER_SUITES_MPI_PARTS_H
#define RAFTER_SUITES_MPI_PARTS_H

#include "fit/series.h"
#include "plots/chart.h"
#include "plots/summary.h"

extern const KeyTable mpi_keys;
void fit_links(Machine *machine, const SeriesList *own);
void mpi_summarize(Summary *summary);
void mpi_remark(const Machine *machine, Table *table);
void mpi_draw(const Machine *machine, GPtrArray *charts);

#endif
