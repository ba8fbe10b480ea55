/* Turns tables of times by message size into series and figures, whichever tool timed them. */
#ifndef RAFTER_IMPORT_MESSAGES_H
#define RAFTER_IMPORT_MESSAGES_H

#include "formats/import/results.h"

enum { PINGPONG_LEAST_SIZES = 4 };

/* The largest message whose time may stand for the latency. */
enum { MOST_LATENCY_BYTES = 1024 };

/* One-way times in the file's scope. Points of one size, from repeated runs, are that size's samples. */
bool import_pingpong(Import *import, const Curve *times, GError **error);

typedef struct {
    const char *name;  /* as in its key */
    const char *timed; /* the tool, and whose time it gives */
    int ranks;         /* 0 when unknown */
    guint line;
    Curve *times; /* a barrier has one point, at 0 */
} Collective;

/* The name in Rafter's keys of a blocking collective that a tool calls "Bcast" or "All-to-Allv", or NULL. */
const char *collective_named(const char *name);

/* Adds its figures in the file's scope, and empties `times`. */
bool import_collective(Import *import, Collective *collective, GError **error);

#endif
