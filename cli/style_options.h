/* The options that say how a chart looks. */
#ifndef RAFTER_CLI_STYLE_OPTIONS_H
#define RAFTER_CLI_STYLE_OPTIONS_H

#include "cli/arguments.h"
#include "plots/style.h"

typedef struct {
    char *width, *height, *font_size, *title, *xrange, *yrange;
    GStrv roofs, kernels;
    gboolean is_grey;
} StyleOptions;

void style_options_clear(StyleOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StyleOptions, style_options_clear)

/* Rows of a GOptionEntry table. */
#define STYLE_ARGUMENTS(options)                                                                             \
    ARGUMENT_TEXT("width", &(options).width, "LENGTH", "On paper, such as 3.3in, 84mm or 240pt"),            \
        ARGUMENT_TEXT("height", &(options).height, "LENGTH", "On paper (default: what the content needs)"),  \
        ARGUMENT_TEXT("font-size", &(options).font_size, "POINTS", "Of all text on paper (default 8)"),      \
        ARGUMENT_TEXT("title", &(options).title, "TEXT", "In place of the chart's own; '' for none"),        \
        ARGUMENT_TEXT("xrange", &(options).xrange, "A:B", "In the axis's unit; either end may be left out"), \
        ARGUMENT_TEXT("yrange", &(options).yrange, "A:B", "The same for the vertical axis"),                 \
        ARGUMENT_LIST("roofs", &(options).roofs, "LIST",                                                     \
                      "The roofs to draw, such as l1,dram,fma or default,scalar or all"),                    \
        ARGUMENT_LIST("kernels", &(options).kernels, "PATTERN",                                              \
                      "Only the points or curves whose names match; may be repeated"),                       \
        ARGUMENT_FLAG("grey", &(options).is_grey, "Tell lines apart by dashes and marks, without colour")

/* The style borrows the options' texts. `path` is the picture's. */
bool style_options_read(StyleOptions *options, const char *path, ChartStyle *style, GError **error);

#endif
