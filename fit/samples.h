/* A run: the contents of its sample files. docs/formats.md describes the records. */
#ifndef RAFTER_RUN_H
#define RAFTER_RUN_H

#include <stdio.h>

#include "fit/series.h"

typedef struct {
    Machine *
        known; /* what needs no fit: name, provenance, settings, hardware, notes, and whether it is partial */
    GPtrArray *series; /* owned */
    GPtrArray *crews;  /* of CrewCaches */
} Run;

Run *run_new(void);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Adds one sample file's records. A file that stops early, even within its last line, makes the run partial.
 */
bool run_add_stream(Run *run, FILE *stream, const char *name, GError **error);

/* Reads a run folder, a folder of sample files, or one sample file. */
Run *run_read(const char *path, GError **error);

#endif
