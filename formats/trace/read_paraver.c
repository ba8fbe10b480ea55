/* Reads a Paraver trace line by line. */
#include "base/text.h"
#include "base/units.h"
#include "formats/trace/lines.h"
#include "formats/trace/paraver.h"
#include "formats/trace/paraver_records.h"
#include "formats/trace/readers.h"

/* Every record starts with its kind, CPU, application, task, thread and time. */
enum { FIELD_TASK = 3, FIELD_THREAD, FIELD_TIME, COMMON_FIELDS, STATE_FIELDS = 8, MESSAGE_FIELDS = 15 };

/* A trace whose records stop before this share of its header's duration was cut short. */
#define WHOLE_SHARE 0.999

typedef struct {
    Trace *trace;
    ParaverRecords *records;
    double nanoseconds;
    GArray *fields; /* room for a line's numbers */
    int64_t latest_start, latest_end;
    bool has_workers, has_broken_end;
} Reader;

/* How many numbers the line has, or 0 if it has anything else. A negative one wraps around. */
static size_t split(const char *at, GArray *fields)
{
    for (size_t count = 0;; at++) {
        bool is_negative = *at == '-';
        const char *digits = at += is_negative;
        uint64_t number = 0;
        for (; (unsigned)(*at - '0') < 10; at++)
            number = number * 10 + (unsigned)(*at - '0');
        if (at == digits)
            return 0;
        if (count == fields->len)
            g_array_set_size(fields, 2 * fields->len);
        g_array_index(fields, uint64_t, count++) = is_negative ? 0 - number : number;
        while (*at == ' ' || *at == '\t')
            at++;
        if (*at != ':')
            return *at ? 0 : count;
    }
}

static int64_t time_of(const Reader *reader, uint64_t field)
{
    return trace_time((double)field * reader->nanoseconds);
}

static bool has_its_fields(const uint64_t *fields, size_t count)
{
    if (count < STATE_FIELDS)
        return false;
    if (fields[0] == PARAVER_MESSAGE)
        return count == MESSAGE_FIELDS;
    return fields[0] == PARAVER_STATE ? count == STATE_FIELDS : fields[0] != PARAVER_EVENTS || count % 2 == 0;
}

static bool check_task(const Reader *reader, uint64_t task, GError **error)
{
    return (task >= 1 && task <= reader->trace->size) ||
           error_set(error, STATUS_BAD_INPUT, "names task %" G_GUINT64_FORMAT ", and the header has %u", task,
                     reader->trace->size);
}

static bool read_record(Reader *reader, const char *line, GError **error)
{
    size_t count = split(line, reader->fields);
    const uint64_t *fields = &g_array_index(reader->fields, uint64_t, 0);
    if (!has_its_fields(fields, count))
        return error_set(error, STATUS_BAD_INPUT, "is not a Paraver record");
    if (fields[0] < PARAVER_STATE || fields[0] > PARAVER_MESSAGE)
        return true;
    if (!check_task(reader, fields[FIELD_TASK], error) ||
        (fields[0] == PARAVER_MESSAGE && !check_task(reader, fields[9], error)))
        return false;
    ParaverThread thread = {(uint32_t)fields[FIELD_TASK] - 1, (uint32_t)fields[FIELD_THREAD] - 1};
    int64_t time = time_of(reader, fields[FIELD_TIME]),
            end = fields[0] == PARAVER_STATE ? time_of(reader, fields[6]) : time;
    reader->latest_start = MAX(reader->latest_start, time);
    reader->latest_end = MAX(reader->latest_end, end);
    reader->has_workers = reader->has_workers || thread.thread != 0;
    if (fields[0] == PARAVER_STATE)
        paraver_records_state(reader->records, thread, time, end, fields[7]);
    else if (fields[0] == PARAVER_EVENTS)
        paraver_records_events(reader->records, thread, time, fields + COMMON_FIELDS,
                               (count - COMMON_FIELDS) / 2);
    else
        paraver_records_message(reader->records,
                                (ParaverMessage){thread.rank, (uint32_t)fields[9] - 1, time,
                                                 time_of(reader, fields[11]), time_of(reader, fields[12]),
                                                 fields[13], (int32_t)fields[14]});
    return true;
}

/* Lines that start with a letter define communicators and the like, which the events make plain anyway. */
static bool read_lines(Reader *reader, LineReader *lines, GError **error)
{
    g_autoptr(GError) cause = NULL;
    for (const char *line = NULL; !cause && (line = line_reader_next(lines, &cause));) {
        if (!*line || *line == '#' || g_ascii_isalpha(*line))
            continue;
        /* Where a file was cut, its last number may have lost digits. */
        if (line_reader_is_unended(lines) && line_reader_was_cut(lines))
            break;
        if (read_record(reader, line, &cause)) {
            trace_check_size(reader->trace->events, &cause);
        } else if (line_reader_is_unended(lines)) {
            reader->has_broken_end = true;
            g_clear_error(&cause);
        } else {
            g_prefix_error(&cause, "line %" G_GUINT64_FORMAT " ", line_reader_number(lines));
        }
    }
    if (!cause)
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

/* Records are in the order of their first times, so a cut file is whole up to that of its last. */
static void finish(Reader *reader, int64_t duration, bool was_cut)
{
    Trace *trace = reader->trace;
    was_cut =
        was_cut || reader->has_broken_end || (double)reader->latest_end < WHOLE_SHARE * (double)duration;
    trace->end = was_cut ? reader->latest_start : MAX(duration, reader->latest_end);
    trace->is_partial = paraver_records_end(reader->records) || was_cut;
    if (trace->is_partial)
        trace_note(trace, "The trace is partial: its records stop after %s of the %s that its header gives.",
                   quantity_text((double)reader->latest_start * NANOSECOND, UNIT_SECONDS).text,
                   quantity_text((double)duration * NANOSECOND, UNIT_SECONDS).text);
    if (trace->lacks_calls && !trace->is_partial)
        trace_note(trace, "The trace has states or messages, but no events of the MPI calls behind them.");
    if (reader->has_workers)
        trace_note(
            trace,
            "Useful time is that of each task's first thread; the balance among threads is not judged.");
    trace_finish(trace);
}

Trace *read_paraver(const char *path, const TraceListener *listener, GError **error)
{
    g_autoptr(LineReader) lines = line_reader_open(path, error);
    if (!lines)
        return NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                      fields = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    ParaverHeader header = {.nodes = nodes};
    const char *first = line_reader_next(lines, &cause);
    if (cause || !paraver_read_header(first, &header, &cause)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    g_autoptr(GHashTable) names = paraver_read_names(path, error);
    g_autoptr(Trace) trace = names ? trace_new("paraver", nodes->len, listener, error) : NULL;
    if (!trace)
        return NULL;
    for (uint32_t r = 0; r < trace->size; r++)
        trace->ranks[r].node = trace_node(trace, text_of("node%u", g_array_index(nodes, uint32_t, r)).text);
    g_autoptr(ParaverRecords) records = paraver_records_new(trace, names, listener);
    Reader reader = {.trace = trace,
                     .records = records,
                     .nanoseconds = header.nanoseconds,
                     .fields = g_array_set_size(fields, MESSAGE_FIELDS)};
    if (!read_lines(&reader, lines, error))
        return NULL;
    finish(&reader, time_of(&reader, header.duration), line_reader_was_cut(lines));
    return g_steal_pointer(&trace);
}
