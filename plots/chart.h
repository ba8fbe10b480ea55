/* A chart as a gnuplot script and its data, and their rendering. */
#ifndef RAFTER_CHART_H
#define RAFTER_CHART_H

#include "model/doubts.h"

/* Layout is in pixels of a canvas whose text is this high; every format draws the same proportions. */
enum { CHART_WIDTH = 900, CHART_HEIGHT = 600, CHART_FONT_SIZE = 14, CHART_LABEL_SIZE = 12 };

/* In points of 1/72 inch; zeros for a chart that was given no size. */
typedef struct {
    double width, font_size;
} Paper;

typedef struct {
    char *name;      /* the files' stem in a run's plots folder */
    char *title;     /* plain text */
    char *caption;   /* a sentence or two for the report */
    GString *script; /* refers to the data file as `data`; the terminal and common style are put before it */
    GString *data;
    int blocks; /* how many data blocks there are */
    int width, height;
    Doubts *doubts; /* on what it shows; its files carry them as comments */
    bool is_roofline;
    Text device, precision; /* of a roofline */
    GPtrArray *panels;      /* what lines, bars and heat maps have drawn, for another layout; or NULL */
    /* What style_apply sets. */
    Paper paper;
    int font_size;        /* of titles and axes, in pixels */
    double text_widening; /* of the font against Arial */
    bool is_grey;
} Chart;

Chart *chart_new(const char *name, const char *title, const char *caption);
void chart_free(Chart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chart, chart_free)

/* Appends one line to the script. Any text that is not a literal must pass through chart_quote. */
G_GNUC_PRINTF(2, 3) void chart_command(Chart *chart, const char *format, ...);

typedef struct {
    char text[2048];
} Quoted;

/* A gnuplot string literal that shows `text` as it is, cut short if it is very long. */
Quoted chart_quote(const char *text);

/* The same for a file's name, which keeps the bytes that no picture could show. */
Quoted chart_quote_bytes(const char *text);

/* Starts a data block under a comment and returns its number for gnuplot's `index`. It needs at least one
 * row. */
int chart_block(Chart *chart, const char *comment);
G_GNUC_PRINTF(2, 3) void chart_row(Chart *chart, const char *format, ...);

/* Puts the frame's sides at these pixels from the canvas's lower left corner. */
void chart_fix_margins(Chart *chart, double left, double right, double bottom, double top);

/* "#rrggbb" from a palette that colour-blind readers can tell apart; it repeats after CHART_COLOURS. */
enum { CHART_COLOURS = 7 };
const char *chart_colour(int position);

/* What follows a figure in a picture: "†" if it is noisy, "‡" if it is unresolved, and else nothing. */
const char *chart_sign(Verdict verdict);

/* What a title calls a device: "node17 (AMD EPYC, 2 threads)". A thread count of 0 is left out. */
Text chart_subject(const Machine *machine, const char *device, int threads);

/* Checks that `path` ends in .svg, .png, .pdf, .eps or .tex. */
bool chart_check_path(const char *path, GError **error);
bool chart_is_latex(const char *path);

/* Writes the .gp and .dat files beside `path`, then has gnuplot draw `path`. Where a file of either name is
 * not Rafter's, the two end in .rafter.gp and .rafter.dat. When gnuplot is missing the error's code is
 * STATUS_UNAVAILABLE, and the two files are there. */
bool chart_write(const Chart *chart, const char *path, GError **error);

/* Every file that chart_write may replace for `path`, which must have passed chart_check_path. */
GStrv chart_files(const char *path);

/* For an SVG picture whose name the user did not give: true if it is free, or if Rafter drew it. */
bool chart_is_ours(const char *path);

#endif
