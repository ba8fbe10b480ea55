/* Reads an input and puts each question to it. */
#include "analysis/messages/analysis.h"

#include <math.h>

#include "analysis/messages/input.h"
#include "base/text.h"
#include "formats/trace/paraver.h"
#include "formats/trace/trace_file.h"

static void on_begin(void *context, uint32_t ranks)
{
    *(PhaseCollector **)context = phase_collector_new(ranks);
}

static void on_burst(void *context, uint32_t rank, int64_t from, int64_t to, double instructions,
                     double cycles)
{
    phase_collector_add_burst(
        *(PhaseCollector **)context,
        (Burst){rank, (double)from * NANOSECOND, (double)(to - from) * NANOSECOND, instructions, cycles});
}

static void on_sample(void *context, uint32_t rank, int64_t time, const char *module, uint64_t address)
{
    phase_collector_add_sample(*(PhaseCollector **)context,
                               (TimerSample){rank, (double)time * NANOSECOND, module, address});
}

/* A machine without MPI's figures costs only the prediction. */
static void predict(Analysis *analysis, const Trace *trace, const Machine *machine)
{
    g_autoptr(GError) cause = NULL;
    analysis->prediction = prediction_new(trace, machine, PREDICTION_DEFAULTS, &cause);
    if (cause)
        g_ptr_array_add(analysis->traffic->notes,
                        g_strdup_printf("There is no prediction: %s.", cause->message));
}

static bool analyse_trace(Analysis *analysis, AnalysisWishes wishes, GError **error)
{
    g_autoptr(PhaseCollector) collector = NULL;
    g_autoptr(Trace) trace =
        trace_file_read(analysis->path, &(TraceListener){on_begin, on_burst, on_sample, &collector}, error);
    if (!trace || (wishes.paraver && !paraver_write(trace, wishes.paraver, error)) ||
        !(analysis->traffic = traffic_of_trace(trace, error)))
        return false;
    analysis->format = trace->format;
    analysis->program = trace->program ? text_printable(trace->program) : NULL;
    analysis->seconds = trace_length(trace);
    analysis->instructions = trace->instructions > 0 ? trace->instructions : NAN;
    analysis->cycles = trace->cycles > 0 ? trace->cycles : NAN;
    analysis->breakdown = breakdown_of(trace);
    analysis->efficiency = efficiency_of(trace, analysis->breakdown, analysis->traffic->notes);
    efficiency_explain(&analysis->efficiency, analysis->breakdown, analysis->seconds, analysis->findings);
    analysis->phases = phases_find(collector);
    analysis->timeline = timeline_of(trace, phases_period(analysis->phases));
    if (wishes.machine)
        predict(analysis, trace, wishes.machine);
    return true;
}

static bool analyse_matrix(Analysis *analysis, AnalysisWishes wishes, GError **error)
{
    if (!(analysis->traffic = input_traffic(analysis->path, error)))
        return false;
    if (wishes.paraver)
        return error_set(error, STATUS_BAD_INPUT, "--paraver needs a trace, and %s is a matrix",
                         analysis->path);
    if (wishes.machine)
        g_ptr_array_add(analysis->traffic->notes, g_strdup("There is no prediction: a matrix has no times."));
    return true;
}

Analysis *analysis_of(const char *path, AnalysisWishes wishes, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL), *name = g_path_get_basename(whole);
    g_autoptr(Analysis) analysis = g_new(Analysis, 1);
    *analysis = (Analysis){.path = g_strdup(path),
                           .name = text_printable(name),
                           .format = "matrix",
                           .seconds = NAN,
                           .instructions = NAN,
                           .cycles = NAN,
                           .efficiency = efficiency_unknown(),
                           .findings = g_ptr_array_new_with_free_func(g_free)};
    if (!(trace_file_is_trace(path) ? analyse_trace : analyse_matrix)(analysis, wishes, error))
        return NULL;
    analysis->patterns = patterns_find(analysis->traffic);
    return g_steal_pointer(&analysis);
}

void analysis_free(Analysis *analysis)
{
    g_clear_pointer(&analysis->traffic, traffic_free);
    g_clear_pointer(&analysis->patterns, patterns_free);
    g_clear_pointer(&analysis->breakdown, breakdown_free);
    g_clear_pointer(&analysis->timeline, timeline_free);
    g_clear_pointer(&analysis->phases, phases_free);
    g_clear_pointer(&analysis->prediction, prediction_free);
    g_ptr_array_unref(analysis->findings);
    g_free(analysis->program);
    g_free(analysis->path);
    g_free(analysis->name);
    g_free(analysis);
}

void analysis_add_charts(const Analysis *analysis, const char *prefix, GPtrArray *charts)
{
    if (analysis->timeline)
        g_ptr_array_add(
            charts, timeline_chart(analysis->timeline, text_of("%stimeline", prefix).text, analysis->name));
    Chart *matrix = traffic_heat_map(analysis->traffic, text_of("%smatrix", prefix).text);
    if (matrix)
        g_ptr_array_add(charts, matrix);
    if (analysis->phases)
        phases_add_charts(analysis->phases, text_of("%sphases", prefix).text, charts);
}
