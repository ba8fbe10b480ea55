/* A run's plots folder: a picture, a script and its data for each chart. */
#ifndef RAFTER_CHARTS_H
#define RAFTER_CHARTS_H

#include "plots/chart.h"

/* Where plots_folder_write puts the chart's picture. */
char *plots_folder_path(const Chart *chart, const char *folder);

/* Writes each as NAME.svg, with its .gp and .dat files, into `folder`. A picture that is not Rafter's is an
 * error. Without gnuplot it writes all of those two, and then fails with STATUS_UNAVAILABLE. */
bool plots_folder_write(const GPtrArray *charts, const char *folder, GError **error);

#endif
