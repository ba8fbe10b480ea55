/* Finds likwid's tables, as CSV or with bars, amid a program's output, and sums their columns. */
#include "formats/points/likwid.h"

#include <math.h>
#include <string.h>

#include "formats/points/likwid_layout.h"
#include "formats/text/rows.h"

enum { MOST_THREADS = 1 << 18, MOST_NAME_BYTES = 100 };
/* Half the last digit of a region's time. */
#define TIME_ROUNDING 0.501e-6
#define IDLE_SHARE 0.01
#define NO_REGION "whole program"

typedef struct {
    guint node;
    double seconds;
} Thread;

typedef struct {
    const PointsReading *reading;
    LikwidVisitor *visit;
    void *data;
    GStringChunk *texts;
    const char *next_region; /* from likwid-mpirun's line above a group */
    /* The group that is being read: */
    const char *region, *group, *event_precision;
    bool counts_any_precision, has_metrics;
    GArray *nodes, *threads; /* of LikwidGroup and Thread */
    int ranks[TOTALS];       /* of the rows taken so far */
    Text assumed_row;
    /* Its present table: */
    enum { OUTSIDE, IN_REGION_INFO, IN_EVENTS, IN_METRICS } table;
    char delimiter;
    guint rows;
} Reader;

static void clear_group(Reader *reader)
{
    g_array_set_size(reader->nodes, 0);
    g_array_set_size(reader->threads, 0);
    for (int i = 0; i < TOTALS; i++)
        reader->ranks[i] = G_MAXINT;
    reader->event_precision = NULL;
    reader->counts_any_precision = reader->has_metrics = false;
    reader->assumed_row = (Text){""};
    reader->table = OUTSIDE;
}

static bool end_group(Reader *reader, GError **error)
{
    if (reader->assumed_row.text[0] && !reader->reading->options.flops_row)
        points_note(reader->reading->points,
                    "likwid can only assume a vector width or a precision on this processor. The flops are "
                    "those of its row \"%s\"; --flops-row TEXT takes another.",
                    reader->assumed_row.text);
    bool has_counts = false;
    for (int i = 0; i < TOTALS; i++)
        has_counts |= reader->ranks[i] < G_MAXINT;
    for (guint i = 0; has_counts && i < reader->nodes->len; i++) {
        LikwidGroup *group = &g_array_index(reader->nodes, LikwidGroup, i);
        group->nodes = reader->nodes->len;
        if (!reader->visit(group, reader->data, error))
            return false;
    }
    clear_group(reader);
    return true;
}

static bool take_title(Reader *reader, const LikwidTitle *title, GError **error)
{
    const char *region = title->region         ? title->region
                         : reader->next_region ? reader->next_region
                                               : NO_REGION;
    bool continues = g_str_equal(region, reader->region) &&
                     (title->is_of_statistics || (title->is_of_metrics && !reader->has_metrics));
    if (!continues && !end_group(reader, error))
        return false;
    reader->table = OUTSIDE;
    reader->region = g_string_chunk_insert_const(reader->texts, region);
    reader->group = g_string_chunk_insert_const(reader->texts, title->group);
    return true;
}

static guint node_of(Reader *reader, const char *host, GHashTable *index)
{
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(index, host));
    if (position == 0) {
        LikwidGroup group = {.region = reader->region, .host = host, .node = reader->nodes->len};
        for (int i = 0; i < TOTALS; i++)
            group.counts.totals[i] = NAN;
        position = g_array_append_val(reader->nodes, group)->len;
        g_hash_table_insert(index, (void *)host, GUINT_TO_POINTER(position));
    }
    return position - 1;
}

static bool take_threads(Reader *reader, char **headings, GError **error)
{
    guint count = 0;
    while (headings[count] && likwid_host_length(headings[count]) >= 0)
        count++;
    if (count > MOST_THREADS)
        return error_set(error, STATUS_BAD_INPUT, "a table has more than %d threads, which is the limit",
                         MOST_THREADS);
    /* A second table of metrics is of another group, whose title was filtered out. */
    if (reader->has_metrics && !end_group(reader, error))
        return false;
    if (count == reader->threads->len)
        return true;
    g_array_set_size(reader->nodes, 0);
    g_array_set_size(reader->threads, 0);
    g_autoptr(GHashTable) index = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < count; i++) {
        headings[i][likwid_host_length(headings[i])] = '\0';
        const char *host = g_string_chunk_insert_const(reader->texts, headings[i]);
        g_array_append_val(reader->threads, ((Thread){node_of(reader, host, index), NAN}));
    }
    return true;
}

static double number_in(const char *cell)
{
    return cell_number(cell, strchr(cell, ',') ? ',' : '.');
}

static LikwidCounts *counts_of(const Reader *reader, guint node)
{
    return &g_array_index(reader->nodes, LikwidGroup, node).counts;
}

/* A region's own time has six decimals. The metric has four, or seven digits where those would all be 0. */
static void take_times(Reader *reader, char **cells)
{
    for (guint i = 0; i < reader->nodes->len; i++)
        counts_of(reader, i)->seconds = 0;
    for (guint t = 0; t < reader->threads->len; t++) {
        Thread *thread = &g_array_index(reader->threads, Thread, t);
        double seconds = number_in(cells[t]);
        if (seconds >= 0 && !(fabs(seconds - thread->seconds) > TIME_ROUNDING))
            thread->seconds = seconds;
        counts_of(reader, thread->node)->seconds =
            fmax(counts_of(reader, thread->node)->seconds, thread->seconds);
    }
}

static LikwidRow row_named(const Reader *reader, const char *name)
{
    LikwidRow row = likwid_row_named(name, reader->group);
    if (row.total > FLOPS_ANY)
        return row;
    const char *wanted = reader->reading->options.flops_row;
    if (row.is_assumed && wanted && !strcasestr(name, wanted))
        row.total = TOTALS;
    else if (reader->counts_any_precision)
        row.total = FLOPS_ANY;
    if (row.precision || row.is_assumed)
        return row;
    const char *named = likwid_precision_in(reader->group);
    row.precision = named ? named : reader->event_precision;
    if (row.precision && !reader->counts_any_precision)
        row.total = g_str_equal(row.precision, "fp64")   ? FLOPS_DP
                    : g_str_equal(row.precision, "fp32") ? FLOPS_SP
                                                         : FLOPS_HP;
    return row;
}

/* likwid also counts on the CPUs that the program leaves idle. */
static void count_workers(Reader *reader, char **cells)
{
    double most = 0;
    for (guint t = 0; t < reader->threads->len; t++)
        most = fmax(most, number_in(cells[t]));
    g_autofree int *workers = g_new0(int, reader->nodes->len);
    for (guint t = 0; t < reader->threads->len; t++)
        workers[g_array_index(reader->threads, Thread, t).node] += number_in(cells[t]) > IDLE_SHARE * most;
    for (guint i = 0; i < reader->nodes->len; i++)
        counts_of(reader, i)->threads = MAX(counts_of(reader, i)->threads, workers[i]);
}

static void take_metric(Reader *reader, const char *name, char **cells)
{
    LikwidRow row = row_named(reader, name);
    if (row.total == TOTALS || row.rank >= reader->ranks[row.total])
        return;
    reader->ranks[row.total] = row.rank;
    if (row.is_assumed)
        reader->assumed_row = text_of("%s", name);
    for (guint i = 0; i < reader->nodes->len; i++) {
        counts_of(reader, i)->totals[row.total] = NAN;
        if (row.total == FLOPS_ANY)
            counts_of(reader, i)->precision = row.precision;
    }
    for (guint t = 0; t < reader->threads->len; t++) {
        const Thread *thread = &g_array_index(reader->threads, Thread, t);
        double value = number_in(cells[t]), *total = &counts_of(reader, thread->node)->totals[row.total];
        if (value >= 0)
            *total = fmax(*total, 0) + value * (row.is_rate ? 1e6 * fmax(thread->seconds, 0) : 1e9);
    }
    if (row.total <= FLOPS_ANY)
        count_workers(reader, cells);
}

static bool take_header(Reader *reader, const char *name, const char *rest, char delimiter, GError **error)
{
    g_auto(GStrv) cells = likwid_cells(rest, delimiter, MOST_THREADS + 3);
    bool is_of_events = g_ascii_strcasecmp(name, "Event") == 0,
         is_of_metrics = g_ascii_strcasecmp(name, "Metric") == 0;
    char **headings = cells + (is_of_events && cells[0]);
    reader->table = OUTSIDE;
    if (!headings[0] || likwid_host_length(headings[0]) < 0)
        return true;
    if (!take_threads(reader, headings, error))
        return false;
    reader->table = is_of_events ? IN_EVENTS : is_of_metrics ? IN_METRICS : IN_REGION_INFO;
    reader->has_metrics = is_of_metrics;
    reader->delimiter = delimiter;
    reader->rows = 0;
    return true;
}

static void take_row(Reader *reader, const char *name, const char *rest)
{
    reader->rows++;
    if (reader->table == IN_EVENTS) {
        reader->counts_any_precision |= likwid_counts_any_precision(name);
        if (likwid_precision_in(name))
            reader->event_precision = likwid_precision_in(name);
        return;
    }
    bool is_time = g_str_has_suffix(name, "Runtime s") || g_str_equal(name, "Runtime") ||
                   (g_str_has_prefix(name, "Runtime (") && g_str_has_suffix(name, ") s"));
    if (!is_time && row_named(reader, name).total == TOTALS)
        return;
    g_auto(GStrv) cells = likwid_cells(rest, reader->delimiter, MOST_THREADS + 3);
    if (g_strv_length(cells) < reader->threads->len + (reader->delimiter == '|'))
        points_note(reader->reading->points, "A row \"%s\" of \"%s\" is cut short, and is left out.", name,
                    point_short_name(reader->region, 40).text);
    else if (is_time)
        take_times(reader, cells);
    else if (reader->table == IN_METRICS)
        take_metric(reader, name, cells);
}

static bool take_table_line(Reader *reader, char *line, GError **error)
{
    bool has_bars = line[0] == '|';
    char *name = line + has_bars, *rest = name + strcspn(name, has_bars ? "|" : ",;\t"), delimiter = *rest;
    if (g_str_has_prefix(line, "+-") && reader->rows > 0)
        reader->table = OUTSIDE;
    if (!delimiter)
        return true;
    *rest++ = '\0';
    likwid_drop_characters(name, "[]");
    if (strlen(g_strstrip(name)) > MOST_NAME_BYTES)
        return true;
    static const char *const corners[] = {"Region Info", "Metric", "Event"};
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++)
        if (g_ascii_strcasecmp(name, corners[i]) == 0)
            return take_header(reader, name, rest, delimiter, error);
    if (reader->table != OUTSIDE && delimiter == reader->delimiter)
        take_row(reader, name, rest);
    return true;
}

static bool take_line(Reader *reader, char *line, GError **error)
{
    /* A spreadsheet may have quoted the cells and changed the delimiter. */
    if (line[0] == '"')
        likwid_drop_characters(line, "\"");
    if (g_str_has_prefix(line, "Region: ")) {
        reader->next_region =
            g_string_chunk_insert_const(reader->texts, g_strstrip(line + strlen("Region: ")));
        return true;
    }
    LikwidTitle title;
    bool fine = likwid_title_of(line, &title) ? take_title(reader, &title, error)
                                              : take_table_line(reader, line, error);
    reader->next_region = NULL;
    return fine;
}

bool likwid_visit(const PointsText *file, const PointsReading *reading, LikwidVisitor *visit, void *data,
                  GError **error)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(LikwidGroup));
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(Thread));
    Reader reader = {reading,           visit, data, texts, .region = NO_REGION, .group = "", .nodes = nodes,
                     .threads = threads};
    clear_group(&reader);
    bool fine = true;
    for (const char *at = file->text; fine && *(at += strspn(at, " \t\r\n")); at += strcspn(at, "\r\n")) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\r\n"));
        fine = take_line(&reader, line, error);
    }
    if (fine && end_group(&reader, error))
        return true;
    g_prefix_error(error, "%s: ", file->name);
    return false;
}
