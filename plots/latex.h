/* A chart for LaTeX: its lines as a PDF, and a file for \input that sets its texts over them. */
#ifndef RAFTER_PLOTS_LATEX_H
#define RAFTER_PLOTS_LATEX_H

#include "plots/chart.h"

/* Where the PDF for the .tex file `path` goes: NAME-inc.pdf, with only the characters that TeX takes as they
 * are. */
char *latex_graphics_path(const char *path);

/* True if it is free, or if Rafter drew it. */
bool latex_graphics_are_ours(const char *path);

/* Writes both. gnuplot cannot pipe two files, so it draws in a temporary folder. */
bool latex_write(const Chart *chart, const char *path, GError **error);

#endif
