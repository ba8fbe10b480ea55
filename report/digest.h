/* A report of tables and charts on many runs: a fleet's, or a history's. */
#ifndef RAFTER_REPORT_DIGEST_H
#define RAFTER_REPORT_DIGEST_H

#include "base/error.h"

typedef struct {
    const char *subject;
    const GPtrArray *tables; /* the first holds the findings, and stands above the charts */
    const GPtrArray *charts;
    const char *pictures; /* the folder into which plots_folder_write drew them; NULL without gnuplot */
    const char *method;
} Digest;

bool digest_write(const Digest *digest, const char *path, GError **error);

#endif
