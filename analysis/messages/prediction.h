/* The time of a traced program on a machine's network. */
#ifndef RAFTER_ANALYSIS_MESSAGES_PREDICTION_H
#define RAFTER_ANALYSIS_MESSAGES_PREDICTION_H

#include "analysis/messages/replay.h"
#include "base/json.h"
#include "plots/table.h"

typedef struct {
    int ranks_per_node; /* 0 keeps the recorded nodes */
    uint64_t eager_limit;
    bool has_contention;
} PredictionChoice;

#define PREDICTION_DEFAULTS ((PredictionChoice){0, USUAL_EAGER_LIMIT, true})

typedef struct {
    char *machine;
    uint32_t ranks, nodes, ranks_per_node;
    bool is_partial;
    double seconds, recorded_seconds;
    double computing, in_calls[CALL_KINDS], recorded_in_calls[CALL_KINDS]; /* means over the ranks */
    double bytes[SCOPES], messages[SCOPES];
    GPtrArray *notes, *left_out;
    Doubts *doubts;
} Prediction;

Prediction *prediction_new(const Trace *trace, const Machine *machine, PredictionChoice choice,
                           GError **error);
void prediction_free(Prediction *prediction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prediction, prediction_free)

Table *prediction_table(const Prediction *prediction);
json_t *prediction_json(const Prediction *prediction);

#endif
