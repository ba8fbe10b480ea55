/* Reads the matrix that some builds of mpiP append to their report. */
#include <string.h>

#include "formats/text/kinds.h"
#include "formats/traffic/readers.h"

#define START "Start Communication Matrix"
#define END "End Communication Matrix"

static bool matches(const char *text)
{
    return text_matches(text, "^@ mpiP\\b|^-++ " START);
}

static uint32_t count_tasks(const char *text, const char *end)
{
    uint32_t tasks = 0;
    for (const char *at = text; (at = strstr(at, "@ MPI Task Assignment")) && at < end; at++)
        tasks++;
    return MIN(tasks, TRAFFIC_MOST_RANKS);
}

/* The diagonal holds each rank's totals. */
static bool read_row(const Words *words, TrafficReading *reading, GError **error)
{
    Flow flow;
    if (!reading_flow(words, (const guint[]){0, 1, 2, 3}, &flow, error))
        return false;
    if (flow.source == flow.target)
        flow.bytes = flow.count = 0;
    return traffic_builder_add(reading->builder, flow, error);
}

static bool read_report(const char *name, const char *text, TrafficReading *reading, GError **error)
{
    const char *start = strstr(text, START);
    if (!start)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s is an mpiP report without a communication matrix; rafter trace records one",
                         name);
    if (strstr(start + 1, START))
        return error_set(error, STATUS_BAD_INPUT, "%s holds several mpiP reports; give one at a time", name);
    reading->ranks = count_tasks(text, start);
    reading_note(reading,
                 "This mpiP counts a broadcast or a reduction as messages between its root and each rank.");
    g_auto(Words) words = words_begin(text);
    while (words_next_line(&words)) {
        if (words.rest <= start)
            continue;
        if (strstr(words.line, END))
            return true;
        if (words_looks_numeric(&words, 0) && !reading_is_at_cut(&words) &&
            !read_row(&words, reading, error)) {
            g_prefix_error(error, "%s:%u: ", name, words.line_number);
            return false;
        }
    }
    reading->is_partial = true;
    reading_note(reading, "The matrix is partial: the report is cut short.");
    return true;
}

const TrafficReader mpip_reader = {matches, read_report, NULL};
