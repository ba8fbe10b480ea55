/* The analyses of one command's inputs, with what follows from them together. */
#ifndef RAFTER_ANALYSIS_MESSAGES_STUDY_H
#define RAFTER_ANALYSIS_MESSAGES_STUDY_H

#include "analysis/messages/scaling.h"

#define ANALYSIS_FORMAT "rafter-analysis"
enum { ANALYSIS_VERSION = 1 };

typedef struct {
    AnalysisWishes each;
    ScalingKind scaling;
    uint32_t extrapolated_ranks; /* or 0 */
} StudyWishes;

typedef struct {
    GPtrArray *analyses;
    Scaling *scaling;
    GPtrArray *tables; /* across the inputs */
} Study;

Study *study_of(char *const *paths, StudyWishes wishes, GError **error);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

json_t *study_json(const Study *study);
void study_print(const Study *study, FILE *out);

/* Arrays of charts: one for each input, and last one for them all. */
GPtrArray *study_charts(const Study *study);

#endif
