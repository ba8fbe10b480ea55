/* What the rows of likwid's tables of metrics mean, by their names in its group files. */
#ifndef RAFTER_LIKWID_ROWS_H
#define RAFTER_LIKWID_ROWS_H

#include <stdbool.h>

typedef enum {
    FLOPS_DP,
    FLOPS_SP,
    FLOPS_HP,
    FLOPS_ANY, /* from counters that do not tell precisions apart */
    BYTES_L2,
    BYTES_L3,
    BYTES_HBM,
    BYTES_MEMORY,
    /* Pairs of halves that take a run each: */
    BYTES_LOW_CHANNELS,
    BYTES_HIGH_CHANNELS,
    BYTES_MEMORY_READ,
    BYTES_MEMORY_WRITTEN,
    BYTES_L2_LOADED,
    BYTES_L2_STORED,
    TOTALS
} Total;

typedef struct {
    Total total;           /* TOTALS for a row that a roofline does not need */
    bool is_rate;          /* in millions per second; else a volume in GB */
    const char *precision; /* that the row names, or NULL */
    int rank;              /* of a table's rows for one total, the lowest holds */
    bool is_assumed;       /* it is one of several readings of the same counters */
} LikwidRow;

/* `name` has no square brackets: likwid writes both "DP MFLOP/s" and "DP [MFLOP/s]". `group` is the group's
 * name, or empty. */
LikwidRow likwid_row_named(const char *name, const char *group);

/* The precision in a group's or an event's name, or NULL. */
const char *likwid_precision_in(const char *name);

/* True for an event that counts flops of every precision, whatever its group calls them. */
bool likwid_counts_any_precision(const char *event);

#endif
