/* Reads what Open MPI's monitoring writes: a report for each rank, in a file of its own or all in one log. */
#include <string.h>

#include "base/units.h"
#include "formats/text/kinds.h"
#include "formats/traffic/readers.h"

#define HEADING "# POINT TO POINT"

static bool matches(const char *text)
{
    return text_matches(text, "^" HEADING "|^E\\s++\\d++\\s++\\d++\\s++\\d++ bytes\\s");
}

/* E is the program's own, I what collectives sent, C the same again by collective, S and R one-sided. */
static bool read_flow(const Words *words, TrafficReading *reading, GError **error)
{
    Flow flow;
    if (!reading_flow(words, (const guint[]){1, 2, 3, 5}, &flow, error))
        return false;
    char kind = words->line[0];
    if (kind == 'I') {
        reading->monitoring.has_inner_lines = true;
        reading->monitoring.collective_bytes += flow.bytes;
    }
    if (kind == 'S' || kind == 'R')
        reading->monitoring.one_sided_bytes += flow.bytes;
    reading->monitoring.has_collectives |= kind == 'C';
    if (kind != 'E')
        flow.bytes = flow.count = 0;
    return traffic_builder_add(reading->builder, flow, error);
}

/* A smaller run under the same name leaves the files of the higher ranks from the run before. */
static bool read_world(const char *list, TrafficReading *reading, GError **error)
{
    uint32_t ranks = 1;
    for (; *list && ranks < TRAFFIC_MOST_RANKS; list++)
        ranks += *list == ',';
    if (reading->ranks && reading->ranks != ranks)
        return error_set(
            error, STATUS_BAD_INPUT,
            "this is of a run on %u ranks, and what came before of one on %u; remove the older files", ranks,
            reading->ranks);
    reading->ranks = ranks;
    return true;
}

static bool read_line(const Words *words, TrafficReading *reading, GError **error)
{
    const char *kind = words_at(words, 0), *list = strstr(words->line, "procs:");
    if (g_str_equal(kind, "D") && g_str_equal(words_at(words, 1), "MPI_COMM_WORLD") && list)
        return read_world(list, reading, error);
    bool is_flow = strlen(kind) == 1 && strchr("EICSR", *kind) && g_str_equal(words_at(words, 4), "bytes");
    return !is_flow || read_flow(words, reading, error);
}

static bool read_reports(const char *name, const char *text, TrafficReading *reading, GError **error)
{
    g_auto(Words) words = words_begin(text);
    bool is_open = false, is_cut = false;
    while (words_next_line(&words)) {
        if (g_str_has_prefix(words.line, HEADING)) {
            reading->monitoring.reports++;
            is_open = true;
        }
        is_open &= !g_str_has_prefix(words.line, "# OSC");
        is_cut = reading_is_at_cut(&words) && !strstr(words.line, "msgs sent");
        if (!is_cut && !read_line(&words, reading, error)) {
            g_prefix_error(error, "%s:%u: ", name, words.line_number);
            return false;
        }
    }
    if (reading->ranks && reading->monitoring.reports > reading->ranks)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: there are more reports than the %u ranks; give one run at a time", name,
                         reading->ranks);
    if (is_open && !reading->is_partial) {
        reading->is_partial = true;
        reading_note(reading, "The matrix is partial: %s is cut short.", name);
    }
    return true;
}

static void finish(TrafficReading *reading)
{
    if (reading->monitoring.reports < reading->ranks) {
        reading->is_partial = true;
        reading_note(reading, "The matrix is partial: only %u of the %u ranks' reports are there.",
                     reading->monitoring.reports, reading->ranks);
    }
    if (reading->monitoring.has_inner_lines)
        reading_note(reading, "The %s that collectives sent are left out.",
                     quantity_text(reading->monitoring.collective_bytes, UNIT_BYTES).text);
    else if (reading->monitoring.has_collectives)
        reading_note(reading,
                     "The messages of collectives are included; pml_monitoring_enable 2 keeps them apart.");
    if (reading->monitoring.one_sided_bytes > 0)
        reading_note(reading, "The %s of one-sided calls are left out.",
                     quantity_text(reading->monitoring.one_sided_bytes, UNIT_BYTES).text);
    reading_note(reading,
                 "Open MPI's monitoring misses persistent sends, and includes the messages of MPI-IO.");
}

const TrafficReader monitoring_reader = {matches, read_reports, finish};
