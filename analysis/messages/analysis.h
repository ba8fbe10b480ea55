/* All that is found out about a trace or a matrix. It keeps no events, so several fit into memory. */
#ifndef RAFTER_ANALYSIS_MESSAGES_ANALYSIS_H
#define RAFTER_ANALYSIS_MESSAGES_ANALYSIS_H

#include "analysis/messages/efficiency.h"
#include "analysis/messages/prediction.h"
#include "analysis/messages/timeline.h"
#include "analysis/patterns/patterns.h"
#include "analysis/phases/phases.h"

typedef struct {
    char *path, *name;
    const char *format;
    Traffic *traffic; /* its notes are the analysis's */
    Patterns *patterns;
    /* A matrix has NAN and NULL in the rest. */
    double seconds, instructions, cycles;
    char *program;
    Efficiency efficiency;
    Breakdown *breakdown;
    GPtrArray *findings; /* sentences */
    Timeline *timeline;
    Phases *phases;
    Prediction *prediction;
} Analysis;

typedef struct {
    const Machine *machine; /* to predict the time on, or NULL */
    const char *paraver;    /* where to write a trace for Paraver, or NULL */
} AnalysisWishes;

Analysis *analysis_of(const char *path, AnalysisWishes wishes, GError **error);
void analysis_free(Analysis *analysis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* Appends its tables, listing at most `most_rows` ranks and calls. */
void analysis_add_tables(const Analysis *analysis, guint most_rows, GPtrArray *tables);

/* Appends its charts, whose names start with `prefix`. */
void analysis_add_charts(const Analysis *analysis, const char *prefix, GPtrArray *charts);

json_t *analysis_json(const Analysis *analysis);

#endif
