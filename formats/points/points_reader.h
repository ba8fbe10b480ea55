/* What the readers of points share. A format is one file, and one row in points.c. */
#ifndef RAFTER_POINTS_READER_H
#define RAFTER_POINTS_READER_H

#include "model/points.h"

typedef struct {
    const char *name; /* for messages */
    const char *text; /* UTF-8, without a byte-order mark */
} PointsText;

typedef struct {
    Points *points;
    char *const *tensor_flops;
} PointsReading;

/* Gets all the texts in its format at once, so that it can join them. */
typedef bool PointsReader(const PointsText *texts, size_t count, const PointsReading *reading,
                          GError **error);

PointsReader points_read_csv, points_read_likwid, points_read_nersc, points_read_nsight;

bool points_are_likwid(const char *text);
bool points_are_nersc(const char *text);
bool points_are_nsight(const char *text);

#endif
