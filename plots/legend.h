/* A key below a chart, whose height is known before it is drawn. */
#ifndef RAFTER_PLOTS_LEGEND_H
#define RAFTER_PLOTS_LEGEND_H

#include "plots/look.h"
#include "plots/typeset.h"

typedef GArray Legend;

Legend *legend_new(void);

/* Copies the text. A NULL look gives a remark, which has no sample and follows the other entries. */
void legend_add(Legend *legend, const Look *look, const char *text);

bool legend_equal(const Legend *a, const Legend *b);

/* In pixels; 0 without entries. */
double legend_height(const Legend *legend, const Chart *chart, double width);

/* From the top of `area` down. */
void legend_draw(const Legend *legend, Chart *chart, Area area);

#endif
