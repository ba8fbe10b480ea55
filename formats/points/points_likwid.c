/* Reads likwid-perfctr's output, as CSV or as tables, and joins its runs by region. */
#include <math.h>
#include <string.h>

#include "formats/points/points_reader.h"
#include "formats/text/rows.h"

enum { MOST_THREADS = 4096, MOST_LINE_BYTES = 1 << 18, MOST_REPEATS = 1000 };

typedef enum { FLOPS_DP, FLOPS_SP, BYTES_L2, BYTES_L3, BYTES_HBM, BYTES_MEMORY, TOTALS } Total;

/* The rows' names have no brackets here: likwid writes both "DP MFLOP/s" and "DP [MFLOP/s]". A volume has
 * four decimals of a GB, so it counts only where there is no bandwidth. */
static const struct {
    const char *rate, *volume, *word;
} totals[TOTALS] = {
    {"DP MFLOP/s", "", "fp64"},
    {"SP MFLOP/s", "", "fp32"},
    {"L2 bandwidth MBytes/s", "L2 data volume GBytes", "l2"},
    {"L3 bandwidth MBytes/s", "L3 data volume GBytes", "l3"},
    {"HBM bandwidth MBytes/s", "HBM data volume GBytes", "hbm"},
    {"Memory bandwidth MBytes/s", "Memory data volume GBytes", "dram"},
};

typedef struct {
    double totals[TOTALS]; /* over the threads; NAN where not measured */
    double seconds;        /* the longest thread's */
} Counts;

typedef struct {
    char *name;
    guint repeat; /* how many of the same name came before */
    Counts counts;
} Region;

typedef struct {
    GPtrArray *regions;
    GHashTable *namesakes; /* from a name to the array of its regions */
    /* The group that is being read: */
    GString *name, *group;
    Counts counts;
    double thread_seconds[MOST_THREADS];
    guint threads; /* the columns of the present table; 0 in a table of events or statistics */
    bool has_region_times;
    char delimiter; /* of the CSV form */
} Reader;

bool points_are_likwid(const char *text)
{
    return strstr(text, "Runtime (RDTSC) [s]") || strstr(text, "RDTSC Runtime [s]") ||
           strstr(text, "STRUCT,Info,");
}

static void region_free(void *region)
{
    g_free(((Region *)region)->name);
    g_free(region);
}

static double flops_of(const Counts *counts)
{
    double dp = counts->totals[FLOPS_DP], sp = counts->totals[FLOPS_SP];
    return isnan(dp) ? sp : dp + fmax(sp, 0);
}

static bool overlap(const Counts *a, const Counts *b)
{
    for (int i = 0; i < TOTALS; i++)
        if (!isnan(a->totals[i]) && !isnan(b->totals[i]))
            return true;
    return false;
}

/* The time is that of the run that counted most of the flops. */
static void join(Counts *region, const Counts *group)
{
    if (flops_of(group) > fmax(flops_of(region), -1))
        region->seconds = group->seconds;
    for (int i = 0; i < TOTALS; i++)
        region->totals[i] = fmax(region->totals[i], group->totals[i]);
}

/* A group joins the first region of its name that lacks all its counts. So a second run of the same group is
 * a new point, and the second runs of two groups find each other. */
static bool file_group(Reader *reader, GError **error)
{
    if (!overlap(&reader->counts, &reader->counts))
        return true;
    GPtrArray *namesakes = g_hash_table_lookup(reader->namesakes, reader->name->str);
    if (!namesakes)
        g_hash_table_insert(reader->namesakes, g_strdup(reader->name->str), namesakes = g_ptr_array_new());
    for (guint i = 0; i < namesakes->len; i++) {
        Region *region = namesakes->pdata[i];
        if (!overlap(&region->counts, &reader->counts)) {
            join(&region->counts, &reader->counts);
            return true;
        }
    }
    if (reader->regions->len == POINTS_MOST || namesakes->len == MOST_REPEATS)
        return error_set(error, STATUS_BAD_INPUT, "the limit is %d regions, and %d runs of one", POINTS_MOST,
                         MOST_REPEATS);
    Region *region = g_new(Region, 1);
    *region = (Region){g_strdup(reader->name->str), namesakes->len, reader->counts};
    g_ptr_array_add(reader->regions, region);
    g_ptr_array_add(namesakes, region);
    return true;
}

static void clear_group(Reader *reader)
{
    for (int i = 0; i < TOTALS; i++)
        reader->counts.totals[i] = NAN;
    reader->counts.seconds = 0;
    reader->threads = 0;
    reader->has_region_times = false;
    memset(reader->thread_seconds, 0, sizeof reader->thread_seconds);
}

/* `title` is "Region NAME, Group 1: MEM_DP" or "Region NAME,Group 1 Raw,MEM_DP,6"; both lack the region when
 * the whole program was measured. */
static bool start_group(Reader *reader, const char *title, GError **error)
{
    bool filed = file_group(reader, error);
    clear_group(reader);
    const char *group = g_strrstr(title, "Group "), *name = title + strlen("Region ");
    if (!g_str_has_prefix(title, "Region ") || group <= name) {
        g_string_assign(reader->name, "whole program");
        return filed;
    }
    size_t length = (size_t)(group - name);
    while (length > 0 && strchr(",;\t ", name[length - 1]))
        length--;
    size_t brackets = length > 2 && name[0] == '<' && name[length - 1] == '>';
    g_string_append_len(g_string_truncate(reader->name, 0), name + brackets, (gssize)(length - 2 * brackets));
    return filed;
}

/* In the CSV form each table has a title. Those of metrics and statistics continue the group of events. */
static bool take_csv_title(Reader *reader, const char *title, GError **error)
{
    const char *group = g_strrstr(title, "Group ");
    size_t length = (size_t)(group - title) + strlen("Group ");
    length += strspn(title + length, G_CSET_DIGITS);
    bool is_same = reader->group->len == length && strncmp(reader->group->str, title, length) == 0;
    const char *kind = title + length;
    reader->threads = 0;
    g_string_append_len(g_string_truncate(reader->group, 0), title, (gssize)length);
    if (is_same && (strstr(kind, " STAT") || !overlap(&reader->counts, &reader->counts)) &&
        (!g_str_has_prefix(kind, " Raw") || strstr(kind, " STAT")))
        return true;
    return start_group(reader, title, error);
}

static guint thread_columns(char **cells)
{
    guint threads = 0;
    while (cells[threads] && threads < MOST_THREADS &&
           (g_ascii_strncasecmp(cells[threads], "Core ", 5) == 0 ||
            g_str_has_prefix(cells[threads], "HWThread ")))
        threads++;
    return threads;
}

static void take_metric(Reader *reader, const char *name, const double *values)
{
    bool is_region_time = g_str_equal(name, "RDTSC Runtime s");
    /* The region's own time has six decimals, and the metric four. */
    if (is_region_time || (g_str_equal(name, "Runtime (RDTSC) s") && !reader->has_region_times))
        for (guint t = 0; t < reader->threads; t++) {
            reader->thread_seconds[t] = fmax(values[t], 0);
            reader->counts.seconds = fmax(reader->counts.seconds, values[t]);
        }
    reader->has_region_times |= is_region_time;
    for (int i = 0; i < TOTALS; i++) {
        double *total = &reader->counts.totals[i];
        /* Groups for older processors call the double-precision rate just that. */
        bool is_rate = g_str_equal(name, totals[i].rate) || (i == FLOPS_DP && g_str_equal(name, "MFLOP/s"));
        if (!is_rate && !(name[0] && g_str_equal(name, totals[i].volume) && isnan(*total)))
            continue;
        *total = NAN;
        for (guint t = 0; t < reader->threads; t++)
            if (values[t] >= 0)
                *total = fmax(*total, 0) + values[t] * (is_rate ? 1e6 * reader->thread_seconds[t] : 1e9);
    }
}

static void drop_characters(char *text, const char *dropped)
{
    char *out = text;
    for (; *text; text++)
        if (!strchr(dropped, *text))
            *out++ = *text;
    *out = '\0';
}

/* likwid quotes nothing, and the program's own output lies between its rows, so each line is split alone. */
static void take_row(Reader *reader, const char *line)
{
    bool is_table = line[0] == '|';
    const char delimiter[] = {(char)(is_table ? '|' : reader->delimiter), '\0'};
    g_auto(GStrv) cells = g_strsplit(line + is_table, delimiter, MOST_THREADS + 2);
    guint count = g_strv_length(cells);
    for (guint i = 0; i < count; i++)
        g_strstrip(cells[i]);
    if (count < 2)
        return;
    if (g_strv_contains((const char *const[]){"Region Info", "Metric", "Event", NULL}, cells[0]))
        reader->threads = thread_columns(cells + 1);
    if (reader->threads == 0)
        return;
    g_autofree double *values = g_new(double, reader->threads);
    for (guint t = 0; t < reader->threads; t++)
        values[t] = t + 1 < count ? cell_number(cells[t + 1], strchr(cells[t + 1], ',') ? ',' : '.') : NAN;
    drop_characters(cells[0], "[]");
    take_metric(reader, cells[0], values);
}

static bool take_line(Reader *reader, char *line, GError **error)
{
    /* A spreadsheet may have quoted the cells and changed the delimiter. */
    if (line[0] == '"')
        drop_characters(line, "\"");
    const char *group = g_strrstr(line, "Group ");
    bool has_group = group && g_ascii_isdigit(group[strlen("Group ")]);
    if (has_group && g_str_has_prefix(line, "TABLE") && strchr(",;\t", line[strlen("TABLE")])) {
        reader->delimiter = line[strlen("TABLE")];
        return take_csv_title(reader, g_strchug(line + strlen("TABLE,")), error);
    }
    if (has_group && (group == line || g_str_has_prefix(line, "Region ")))
        return start_group(reader, line, error);
    take_row(reader, line);
    return true;
}

static bool read_file(Reader *reader, const PointsText *file, GError **error)
{
    bool fine = true;
    g_string_assign(reader->name, "whole program");
    g_string_truncate(reader->group, 0);
    reader->delimiter = ',';
    clear_group(reader);
    for (const char *at = file->text; fine && *(at += strspn(at, " \t\r\n")); at += strcspn(at, "\r\n")) {
        g_autofree char *line = g_strndup(at, MIN(strcspn(at, "\r\n"), MOST_LINE_BYTES));
        fine = take_line(reader, line, error);
    }
    if (fine && file_group(reader, error))
        return true;
    g_prefix_error(error, "%s: ", file->name);
    return false;
}

static bool add_point(const Region *region, Points *points, GError **error)
{
    const Counts *counts = &region->counts;
    g_autofree char *numbered = g_strdup_printf("%s (run %u)", region->name, region->repeat + 1);
    AppPoint point = {.name = region->repeat ? numbered : region->name,
                      .flops = flops_of(counts),
                      .seconds = counts->seconds,
                      .rate = flops_of(counts) / counts->seconds,
                      .counting = COUNTING_TRAFFIC,
                      .precision = totals[counts->totals[FLOPS_SP] > fmax(counts->totals[FLOPS_DP], 0)].word};
    for (int i = BYTES_L2; i < TOTALS; i++)
        if (!isnan(counts->totals[i]))
            point_add_level(&point, totals[i].word, point.flops / counts->totals[i]);
    const char *lack = NULL;
    if (isnan(point.flops))
        lack = "it has no flop count; add a likwid run with -g FLOPS_DP or FLOPS_SP";
    else if (point.levels == 0)
        lack = "it has no byte count; add a likwid run with -g MEM, L3 or L2";
    else if (!(point.rate > 0))
        lack = point.seconds > 0 ? "it has no flops" : "it has no run time";
    if (lack)
        points_note(points, "\"%s\" is left out: %s.", point_short_name(point.name, 40).text, lack);
    return lack || points_add(points, point, error);
}

bool points_read_likwid(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func(region_free);
    g_autoptr(GHashTable) namesakes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GString) name = g_string_new(NULL);
    g_autoptr(GString) group = g_string_new(NULL);
    g_autofree Reader *reader = g_new(Reader, 1);
    *reader = (Reader){.regions = regions, .namesakes = namesakes, .name = name, .group = group};
    for (size_t i = 0; i < count; i++)
        if (!read_file(reader, &texts[i], error))
            return false;
    if (regions->len == 0)
        points_note(reading->points,
                    "likwid's output has no flop rate or bandwidth under \"Core\" or \"HWThread\" "
                    "columns; run likwid-perfctr with -g MEM_DP, or with FLOPS_DP and MEM.");
    for (guint i = 0; i < regions->len; i++)
        if (!add_point(regions->pdata[i], reading->points, error))
            return false;
    return true;
}
