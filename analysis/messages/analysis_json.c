/* An analysis as JSON. What the input cannot give is null. */
#include <math.h>

#include "analysis/messages/analysis.h"

static void put(json_t *object, const char *name, double number)
{
    json_object_set_new(object, name, json_of_number(number));
}

static json_t *efficiency_json(const Analysis *analysis)
{
    if (!analysis->breakdown)
        return json_null();
    json_t *object = json_object();
    for (Factor factor = 0; factor < FACTORS; factor++)
        put(object, factor_keys[factor], analysis->efficiency.factors[factor]);
    return object;
}

static json_t *messages_json(const Traffic *traffic)
{
    json_t *object = json_object();
    put(object, "bytes", traffic->bytes);
    put(object, "count", traffic->count);
    put(object, "pairs", traffic->pairs);
    put(object, "self_bytes", traffic->self_bytes);
    return object;
}

static json_t *calls_json(const Breakdown *breakdown)
{
    json_t *array = json_array();
    for (guint i = 0; i < breakdown->calls->len; i++) {
        const CallTimes *times = &g_array_index(breakdown->calls, CallTimes, i);
        json_t *object = json_pack("{ss}", "name", times->name);
        put(object, "count", times->count);
        put(object, "seconds", times->seconds);
        put(object, "least_seconds", times->least);
        put(object, "most_seconds", times->most);
        put(object, "bytes", times->bytes);
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *ranks_json(const Breakdown *breakdown)
{
    json_t *array = json_array();
    for (uint32_t r = 0; r < breakdown->size; r++) {
        json_t *object = json_pack("{si}", "rank", (int)r);
        put(object, "useful", breakdown->ranks[r].useful);
        put(object, "mpi", rank_times_in_mpi(&breakdown->ranks[r]));
        for (CallKind kind = 0; kind < CALL_KINDS; kind++)
            put(object, call_kind_keys[kind], breakdown->ranks[r].in_calls[kind]);
        json_array_append_new(array, object);
    }
    return array;
}

json_t *analysis_json(const Analysis *analysis)
{
    const Breakdown *breakdown = analysis->breakdown;
    g_autofree char *path = g_utf8_make_valid(analysis->path, -1);
    json_t *run = json_pack("{ss ss ss? sb si}", "input", path, "format", analysis->format, "program",
                            analysis->program, "partial", analysis->traffic->is_partial, "ranks",
                            (int)analysis->traffic->ranks);
    put(run, "seconds", analysis->seconds);
    put(run, "ideal_seconds", analysis->efficiency.ideal_seconds);
    json_object_set_new(run, "efficiency", efficiency_json(analysis));
    json_object_set_new(run, "findings", json_of_texts(analysis->findings));
    json_object_set_new(run, "messages", messages_json(analysis->traffic));
    json_object_set_new(run, "patterns", patterns_json(analysis->patterns));
    put(run, "residual", patterns_residual(analysis->patterns));
    json_object_set_new(run, "phases", analysis->phases ? phases_json(analysis->phases) : json_null());
    put(run, "period", analysis->phases ? phases_period(analysis->phases) : NAN);
    put(run, "instructions", analysis->instructions);
    put(run, "cycles", analysis->cycles);
    json_object_set_new(run, "prediction",
                        analysis->prediction ? prediction_json(analysis->prediction) : json_null());
    json_object_set_new(run, "notes", json_of_texts(analysis->traffic->notes));
    json_object_set_new(run, "calls", breakdown ? calls_json(breakdown) : json_null());
    json_object_set_new(run, "by_rank", breakdown ? ranks_json(breakdown) : json_null());
    return run;
}
