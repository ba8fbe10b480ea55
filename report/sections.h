/* What a report is about, and its sections. */
#ifndef RAFTER_REPORT_SECTIONS_H
#define RAFTER_REPORT_SECTIONS_H

#include "model/points.h"

/* One machine's charts take about 1 MB. Of more than these, a report has only the first one's. */
enum { MOST_CHARTED_MACHINES = 4 };

typedef struct {
    const Machine *const *machines;
    guint count;
    const Points *points; /* or NULL */
    RoofChoice choice;
    const GPtrArray *charts;
    const char *pictures; /* the folder into which plots_folder_write drew them; NULL without gnuplot */
} Report;

/* The page's parts. Each appends to `page`. */

/* The interactive roofline's section, unless no machine has a roofline. */
void report_add_roofline(GString *page, const Report *report);

void report_add_topology(GString *page, const Machine *machine);
void report_add_method(GString *page, const Report *report);
void report_add_provenance(GString *page, const Machine *machine);

#endif
