/* All the charts that a machine has data for. A suite's charts are one file and one row in charts.c. */
#ifndef RAFTER_CHARTS_H
#define RAFTER_CHARTS_H

#include "plots/chart.h"

/* An array of Chart pointers that owns them. */
GPtrArray *charts_of(const Machine *machine);

/* Where charts_write puts the chart's picture. */
char *charts_path(const Chart *chart, const char *folder);

/* Writes each as NAME.svg, with its .gp and .dat files, into `folder`. Without gnuplot it writes all of those
 * two, and then fails with STATUS_UNAVAILABLE. */
bool charts_write(const GPtrArray *charts, const char *folder, GError **error);

/* What a title calls a device: "node17 (AMD EPYC, 2 threads)". A thread count of 0 is left out. */
Key charts_subject(const Machine *machine, const char *device, int threads);

/* Each of these appends the charts that the machine has data for. */

/* For every device and core type: the rooflines, and bandwidth against working set. */
void charts_add_roofs(const Machine *machine, GPtrArray *charts);

void charts_add_memory(const Machine *machine, GPtrArray *charts);
void charts_add_mpi(const Machine *machine, GPtrArray *charts);
void charts_add_gpu(const Machine *machine, GPtrArray *charts);

#endif
