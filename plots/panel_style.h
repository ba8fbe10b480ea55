/* What a style changes in a panel's content: its curves, ranges and greys. */
#ifndef RAFTER_PLOTS_PANEL_STYLE_H
#define RAFTER_PLOTS_PANEL_STYLE_H

#include "plots/panel.h"
#include "plots/style.h"

/* Fails for a range or a pattern that does not suit the panels. */
bool panels_take_style(const GPtrArray *panels, const ChartStyle *style, GError **error);

#endif
