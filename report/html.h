/* Writes HTML in which users' text stays text. */
#ifndef RAFTER_HTML_H
#define RAFTER_HTML_H

#include "plots/table.h"

/* Appends `format` as it is, and its arguments escaped. */
G_GNUC_PRINTF(2, 3) void html_add(GString *page, const char *format, ...);

/* The table's title, rows and sentences, in a block of class `style`. An empty table adds nothing. */
void html_add_table(GString *page, const Table *table, const char *style);

#endif
