/* What a panel shows, kept beside its commands so that it can be laid out again in another style. */
#ifndef RAFTER_PLOTS_PANEL_H
#define RAFTER_PLOTS_PANEL_H

#include "plots/frame.h"
#include "plots/look.h"

typedef struct {
    Text source;  /* "data index 3 using 1:2"; for boxes and cells, with their "with" */
    Look look;    /* zeros for cells that the palette colours */
    int style;    /* shared by curves that belong together; negative for one that goes with all */
    Text title;   /* empty stays out of the key */
    Curve *curve; /* or NULL; owned */
} Dataset;

/* Over a curve, wherever there is room; or a value, which is left out with all the others unless each fits.
 */
typedef enum { NOTE_NEAR, NOTE_ON_BAR, NOTE_IN_CELL } NoteKind;

typedef struct {
    NoteKind kind;
    Point at;
    Point from, to; /* the corners of the bar or the cell; `to` is where a level stretch ends */
    Text text;
} Note;

typedef struct {
    size_t start, end; /* of its commands in the chart's script */
    Text title, remark, names[3];
    Axis x, y, colours;        /* one without a label is not numeric, or is not there */
    GArray *x_ticks, *y_ticks; /* of AxisTick; empty for the axis's own */
    GArray *series, *notes;
} Panel;

/* The chart owns it. Its commands are those that are written until panel_end. */
Panel *panel_begin(Chart *chart, const char *title);
void panel_end(Panel *panel, const Chart *chart, Axis x, Axis y);

void panel_set_colours(Panel *panel, Axis colours);

/* Writes the plot command. */
void panel_plot(const Panel *panel, Chart *chart, bool has_titles);

/* Writes a note as gnuplot places it. */
void panel_write_note(Chart *chart, const Note *note, const Axis *x, const Axis *y);

#endif
