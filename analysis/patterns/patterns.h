/* Explains a communication matrix as a sum of named patterns and a residual. */
#ifndef RAFTER_ANALYSIS_PATTERNS_H
#define RAFTER_ANALYSIS_PATTERNS_H

#include "base/json.h"
#include "model/traffic.h"
#include "plots/chart.h"
#include "plots/table.h"

typedef struct Patterns Patterns;

/* Keeps no reference to `traffic`. */
Patterns *patterns_find(const Traffic *traffic);
void patterns_free(Patterns *patterns);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patterns, patterns_free)

/* The share of the bytes that no pattern explains; NAN for a matrix without bytes. */
double patterns_residual(const Patterns *patterns);

/* A row for each pattern, and one for the residual. */
Table *patterns_table(const Patterns *patterns);

/* An array, largest first, of objects with `kind`, `grid`, `periodic` and `share`. */
json_t *patterns_json(const Patterns *patterns);

/* The matrix as a heat map whose files are called `name`. Its size does not grow with the ranks. NULL for a
 * matrix without bytes. */
Chart *traffic_heat_map(const Traffic *traffic, const char *name);

#endif
