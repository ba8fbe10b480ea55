/* What the readers of points share. A format is one file, and one row in points.c. */
#ifndef RAFTER_POINTS_READER_H
#define RAFTER_POINTS_READER_H

#include "model/points.h"

typedef struct {
    const char *name; /* for messages */
    const char *text; /* UTF-8, without a byte-order mark; U+FFFD stands for a stray byte */
} PointsText;

/* What the user says where a tool's counts leave it open. Each may be NULL. */
typedef struct {
    /* "N" flops per tensor instruction, or "TEXT=N" for the kernels whose name holds TEXT; ends with NULL. */
    char *const *tensor_flops;
    const char *flops_row; /* a part of the name of one of likwid's assumed flop rates */
} PointsOptions;

typedef struct {
    Points *points;
    PointsOptions options;
} PointsReading;

/* Gets all the texts in its format at once, so that it can join them. */
typedef bool PointsReader(const PointsText *texts, size_t count, const PointsReading *reading,
                          GError **error);

PointsReader points_read_csv, points_read_likwid, points_read_nersc, points_read_nsight, points_read_profile;

bool points_are_csv(const char *text);
bool points_are_likwid(const char *text);
bool points_are_nersc(const char *text);
bool points_are_nsight(const char *text);
bool points_are_profile(const char *text);

#endif
