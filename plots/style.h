/* How the user wants a chart to look. All zeros is the default: a picture for a screen. */
#ifndef RAFTER_PLOTS_STYLE_H
#define RAFTER_PLOTS_STYLE_H

#include "plots/chart.h"

typedef struct {
    /* In points of 1/72 inch. A width needs a font size, which all text then has. A height of 0 suits the
     * content. */
    double width, height, font_size;
    bool is_grey;
    bool is_for_latex;           /* the document's font may be wider than Arial */
    const char *title;           /* NULL keeps the chart's, and "" leaves it out */
    const char *xrange, *yrange; /* as axis_set_range takes them */
    char *const *roofs;          /* names, ending with NULL */
    char *const *kernels;        /* patterns, ending with NULL */
} ChartStyle;

/* Gives the chart the style's width, fonts and greys. Its height keeps its proportion. */
void style_apply(const ChartStyle *style, Chart *chart);

/* In the pixels of a chart that has the style; 0 where it is left open. */
int style_height(const ChartStyle *style, const Chart *chart);

/* The set of those `names` that the style's patterns pick; it borrows them. A pattern picks the names that it
 * matches whole, with * and ?, or failing that those that hold it. NULL for one that picks none. */
GHashTable *style_choose_kernels(const ChartStyle *style, const GPtrArray *names, GError **error);

/* The error for a chart whose frame has no room left. Returns false. */
bool style_refuse_size(GError **error);

#endif
