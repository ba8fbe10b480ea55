/* What the headings in a user's table of points mean. */
#ifndef RAFTER_POINTS_COLUMNS_H
#define RAFTER_POINTS_COLUMNS_H

#include "model/points.h"

/* Those from COLUMN_FLOPS on hold numbers. */
typedef enum {
    COLUMN_OTHER,
    COLUMN_NAME,
    COLUMN_COUNTING,
    COLUMN_PRECISION,
    COLUMN_HOST,
    COLUMN_RANK,
    COLUMN_RANKS,
    COLUMN_THREADS,
    COLUMN_TEAM,  /* the region library's word for them */
    COLUMN_UNITS, /* a unit in each row, which is never read */
    COLUMN_FLOPS,
    COLUMN_SECONDS,
    COLUMN_RATE,
    COLUMN_BYTES,
    COLUMN_INTENSITY,
    COLUMN_READ, /* these three are in the order of Access */
    COLUMN_WRITTEN,
    COLUMN_UPDATED,
    COLUMN_KINDS
} ColumnKind;

typedef struct {
    ColumnKind kind;
    double scale;                 /* to base units */
    char level[LEVEL_NAME_BYTES]; /* of bytes and intensities, as in Intensity */
    bool may_be_count;            /* "GFLOPS", which is a rate to most people and a count to some */
    bool unit_is_implied;         /* "time", which is taken as seconds */
    ColumnKind unread;            /* the quantity that a COLUMN_OTHER names with no unit of it: "Time (%)" */
    Text heading;
} Column;

/* Letter case, punctuation and the order of level and quantity do not matter: "L2 bytes", "bytes_l2". */
Column column_of(const char *heading);

/* Why an unread column is not read. */
Text column_unit_fault(const Column *column);

#endif
