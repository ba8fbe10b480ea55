/* What every report is made of: one HTML page that needs no other file and no network. */
#ifndef RAFTER_REPORT_DOCUMENT_H
#define RAFTER_REPORT_DOCUMENT_H

#include "plots/chart.h"
#include "report/html.h"

/* The head, and the heading "Rafter report: SUBJECT". */
GString *document_begin(const char *subject);

/* Embeds a chart that plots_folder_write has drawn into `folder`. */
bool document_add_picture(GString *page, const Chart *chart, const char *folder, GError **error);

/* Ends the page and writes it. */
bool document_write(GString *page, const char *path, GError **error);

#endif
