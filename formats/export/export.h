/* What the writers of other tools' formats share. A new format is one write_NAME.c and a row in writers.c. */
#ifndef RAFTER_EXPORT_H
#define RAFTER_EXPORT_H

#include "model/doubts.h"
#include "model/roofline.h"
#include "model/segments.h"

typedef struct {
    const Machine *machine;
    const char *scope; /* "intra", "inter", or NULL for the widest that the machine has */
    RoofChoice roof;
    GString *text;  /* what the writer makes, after that of the machines before */
    Doubts *doubts; /* on the run, and on the figures that the writer used */
} Export;

typedef bool ExportWriter(Export *job, GError **error);
ExportWriter write_simgrid, write_dimemas, write_kerncraft, write_ert, write_csv, write_table, write_env,
    write_header;

G_GNUC_PRINTF(2, 3) void export_print(Export *job, const char *format, ...);

/* A cell of CSV and what follows it. An apostrophe keeps a spreadsheet from running the text as a formula. */
void export_csv_text(Export *job, const char *text, char separator);

/* parameter_require, for a value that must be above 0 and finite. */
const Figure *export_rate(Export *job, Key key, GError **error);

/* The cores that a figure of the CPU ran on; 0 on an error. */
int export_cores(const Export *job, const Figure *figure, GError **error);

/* The number of nodes, which agrees with the machine's having figures between nodes; 0 on an error. */
int export_nodes(const Export *job, GError **error);

/* The ping-pong curve of "intra" or "inter". Latencies are finite and bandwidths above 0, maybe infinite. */
bool export_curve(Export *job, const char *scope, Segments *curve, GError **error);

/* One row of the formats that list every key. */
typedef struct {
    const char *key;
    const char *text; /* NULL for a number */
    double number;    /* NAN for a text, and for an unresolved figure without a value */
    Unit unit;
    const Figure *figure; /* NULL for the name and the hardware facts */
} ExportRow;

/* An array of ExportRow: the name, the hardware facts and the figures. Each row has its own verdict, so only
 * the main figures add doubts. */
GArray *export_rows(Export *job);

#endif
