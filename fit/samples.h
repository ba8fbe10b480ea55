/* The contents of a run's sample files. docs/formats.md describes the records. */
#ifndef RAFTER_RUN_H
#define RAFTER_RUN_H

#include <stdio.h>

#include "fit/series.h"

/* Why a suite of the run did not finish. */
typedef struct {
    const char *suite;
    const char *state; /* SUITE_SKIPPED, SUITE_NOT_STARTED or SUITE_STOPPED */
    const char *reason;
} SuiteOutcome;

typedef struct {
    /* What needs no fit: name, provenance, settings, hardware, notes, and whether the run is partial. It owns
     * all the texts. */
    Machine *known;
    GPtrArray *series; /* owned */
    GPtrArray *crews;  /* of CrewCaches */
    GArray *outcomes;
    GPtrArray *suites; /* the names of those that have a file */
} Samples;

Samples *samples_new(Vocabulary *vocabulary);
void samples_free(Samples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Samples, samples_free)

/* Adds one sample file's records. A file that stops early, even within its last line, makes the run partial.
 */
bool samples_add_stream(Samples *samples, FILE *stream, const char *name, GError **error);

/* Reads a run folder, a folder of sample files, or one sample file. */
Samples *samples_read(const char *path, Vocabulary *vocabulary, GError **error);

#endif
