/* Finds Nsight Compute's columns and metrics by name. */
#include "formats/points/nsight.h"

#include <math.h>
#include <string.h>

#include "formats/points/points_reader.h"
#include "formats/text/rows.h"

enum { MOST_LAUNCHES = 1000000, MOST_HEADER_TRIES = 100 };

typedef enum { AT_ID, AT_PROCESS, AT_KERNEL, AT_METRIC, AT_UNIT, AT_VALUE, AT_COLUMNS } Heading;
static const char *const headings[AT_COLUMNS] = {"ID",          "Process ID",  "Kernel Name",
                                                 "Metric Name", "Metric Unit", "Metric Value"};

typedef struct {
    GArray *launches;
    GStringChunk *names;
    GHashTable *index; /* from process and ID to a launch's position plus one */
    GString *key;
    char decimal_mark;
    guint at[AT_COLUMNS];      /* G_MAXUINT where there is no such column */
    guint raw_at[METRICS];     /* likewise, in the raw form */
    double raw_scale[METRICS]; /* from its row of units */
} Reader;

/* METRICS for one that a roofline does not need. */
static Metric metric_of(const char *name)
{
    static const char *const names[METRIC_INSTRUCTIONS] = {
        "sm__cycles_elapsed.avg", "sm__cycles_elapsed.avg.per_second",
        "gpu__time_duration.sum", "sm__inst_executed_pipe_tensor.sum",
        "l1tex__t_bytes.sum",     "lts__t_bytes.sum",
        "dram__bytes.sum",        "dram__bytes_read.sum",
        "dram__bytes_write.sum"};
    static const char *const instructions[] = {"dadd", "dmul", "dfma", "fadd", "fmul",
                                               "ffma", "hadd", "hmul", "hfma"};
    static const char stem[] = "__sass_thread_inst_executed_op_";
    for (int i = 0; i < METRIC_INSTRUCTIONS; i++)
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return (Metric)i;
    const char *operation = g_ascii_strncasecmp(name, "sm", 2) == 0 ? strcasestr(name, stem) : NULL;
    for (int i = 0; operation && i < NSIGHT_PRECISIONS * NSIGHT_OPERATIONS; i++)
        if (g_ascii_strncasecmp(operation + strlen(stem), instructions[i], strlen(instructions[i])) == 0 &&
            g_ascii_strcasecmp(operation + strlen(stem) + strlen(instructions[i]), "_pred_on.sum") == 0)
            return (Metric)(METRIC_INSTRUCTIONS + i);
    return METRICS;
}

/* Of one unit such as "Mbyte", "nsecond" or "Ghz", of `length` bytes. NAN for any other. */
static double simple_scale(const char *unit, size_t length)
{
    static const char *const bases[] = {"byte", "cycle", "inst", "second", "hz", "s"};
    static const char prefixes[] = "nuKkmMGT";
    static const double scales[] = {1e-9, 1e-6, 1e3, 1e3, 1e-3, 1e6, 1e9, 1e12};
    for (size_t i = 0; i < G_N_ELEMENTS(bases); i++) {
        size_t base = strlen(bases[i]);
        if (length < base || g_ascii_strncasecmp(unit + length - base, bases[i], base) != 0)
            continue;
        if (length == base)
            return 1;
        if (length == base + 1 && strchr(prefixes, unit[0]))
            return scales[strchr(prefixes, unit[0]) - prefixes];
    }
    return length == 0 ? 1 : NAN;
}

static bool take_scale(const char *unit, double *scale, GError **error)
{
    size_t above = strcspn(unit, "/");
    const char *below = unit + above + (unit[above] == '/');
    *scale = simple_scale(unit, above) / simple_scale(below, strlen(below));
    return !isnan(*scale) ||
           error_set(error, STATUS_BAD_INPUT, "the unit \"%s\" is unknown; run ncu with --print-units base",
                     point_short_name(unit, 40).text);
}

static guint column_named(const Row *row, const char *heading)
{
    for (guint i = 0; i < row->count; i++)
        if (g_ascii_strcasecmp(row->cells[i], heading) == 0)
            return i;
    return G_MAXUINT;
}

static bool is_header(const Row *row)
{
    bool has_metrics = column_named(row, headings[AT_VALUE]) != G_MAXUINT;
    for (guint i = 0; i < row->count; i++)
        has_metrics |= strstr(row->cells[i], "__") != NULL;
    return has_metrics && column_named(row, headings[AT_ID]) != G_MAXUINT &&
           column_named(row, headings[AT_KERNEL]) != G_MAXUINT;
}

/* Goes straight to the lines that may be it, since the program's own output above it can be long. */
static const char *find_header(const char *text, char *delimiter)
{
    const char *at = text;
    for (int try = 0; try < MOST_HEADER_TRIES && (at = strcasestr(at, headings[AT_KERNEL])); try++) {
        const char *line = at;
        while (line > text && line[-1] != '\n' && line[-1] != '\r')
            line--;
        if (rows_find_header(line, 1, is_header, delimiter))
            return line;
        at += strcspn(at, "\r\n");
    }
    return NULL;
}

bool points_are_nsight(const char *text)
{
    char delimiter = ',';
    return find_header(text, &delimiter) || g_str_has_prefix(text, "==PROF==") || strstr(text, "\n==PROF==");
}

/* A second header starts another report, whose IDs start again. */
static void take_header(Reader *reader, const Row *row)
{
    g_hash_table_remove_all(reader->index);
    for (int i = 0; i < AT_COLUMNS; i++)
        reader->at[i] = column_named(row, headings[i]);
    for (int i = 0; i < METRICS; i++) {
        reader->raw_at[i] = G_MAXUINT;
        reader->raw_scale[i] = NAN;
    }
    for (guint i = 0; i < row->count; i++)
        if (metric_of(row->cells[i]) < METRICS)
            reader->raw_at[metric_of(row->cells[i])] = i;
}

static NsightLaunch *launch_of(Reader *reader, const Row *row, GError **error)
{
    g_string_append_c(g_string_assign(reader->key, row_cell(row, reader->at[AT_PROCESS])), ' ');
    g_string_append(reader->key, row_cell(row, reader->at[AT_ID]));
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(reader->index, reader->key->str));
    if (position == 0 && reader->launches->len == MOST_LAUNCHES) {
        error_set(error, STATUS_BAD_INPUT, "there are more than %d launches, which is the limit",
                  MOST_LAUNCHES);
        return NULL;
    }
    if (position == 0) {
        NsightLaunch launch = {
            .kernel = g_string_chunk_insert_const(reader->names, row_cell(row, reader->at[AT_KERNEL]))};
        for (int i = 0; i < METRICS; i++)
            launch.metrics[i] = NAN;
        position = g_array_append_val(reader->launches, launch)->len;
        g_hash_table_insert(reader->index, g_strdup(reader->key->str), GUINT_TO_POINTER(position));
    }
    return &g_array_index(reader->launches, NsightLaunch, position - 1);
}

static bool take_value(const Reader *reader, const char *cell, double scale, Metric metric,
                       NsightLaunch *launch, GError **error)
{
    double value = cell_number(cell, reader->decimal_mark);
    if (g_ascii_strcasecmp(cell + (cell[0] == '-'), "nan") == 0)
        launch->failed = true;
    else if (value >= 0)
        launch->metrics[metric] = value * scale;
    else if (cell[0] && g_ascii_strcasecmp(cell, "n/a") != 0)
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" is not a count with \"%c\" as its decimal mark",
                         point_short_name(cell, 40).text, reader->decimal_mark);
    return true;
}

static bool take_long_row(Reader *reader, const Row *row, GError **error)
{
    Metric metric = metric_of(row_cell(row, reader->at[AT_METRIC]));
    NsightLaunch *launch = launch_of(reader, row, error);
    double scale = 1;
    return launch && (metric == METRICS || (take_scale(row_cell(row, reader->at[AT_UNIT]), &scale, error) &&
                                            take_value(reader, row_cell(row, reader->at[AT_VALUE]), scale,
                                                       metric, launch, error)));
}

static bool take_raw_row(Reader *reader, const Row *row, GError **error)
{
    NsightLaunch *launch = launch_of(reader, row, error);
    if (launch && isnan(reader->raw_scale[0]))
        return error_set(error, STATUS_BAD_INPUT, "the row of units below the header is missing");
    for (int i = 0; launch && i < METRICS; i++)
        if (!take_value(reader, row_cell(row, reader->raw_at[i]), reader->raw_scale[i], (Metric)i, launch,
                        error))
            return false;
    return launch != NULL;
}

static bool take_row(const Row *row, void *data, GError **error)
{
    Reader *reader = data;
    const char *id = row_cell(row, reader->at[AT_ID]);
    bool is_raw = reader->at[AT_VALUE] == G_MAXUINT;
    if (id[0] && !id[strspn(id, G_CSET_DIGITS)] && row_cell(row, reader->at[AT_KERNEL])[0])
        return is_raw ? take_raw_row(reader, row, error) : take_long_row(reader, row, error);
    if (is_header(row))
        take_header(reader, row);
    else if (is_raw && !id[0] && isnan(reader->raw_scale[0]))
        for (int i = 0; i < METRICS; i++)
            if (!take_scale(row_cell(row, reader->raw_at[i]), &reader->raw_scale[i], error))
                return false;
    return true;
}

static GArray *read_table(const PointsText *file, const char *header, char delimiter, char decimal_mark,
                          GStringChunk *names, GError **error)
{
    g_autoptr(GArray) launches = g_array_new(FALSE, FALSE, sizeof(NsightLaunch));
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    Reader reader = {
        .launches = launches, .names = names, .index = index, .key = key, .decimal_mark = decimal_mark};
    return rows_visit(file->name, file->text, header, delimiter, take_row, &reader, error)
               ? g_steal_pointer(&launches)
               : NULL;
}

GArray *nsight_launches(const PointsText *file, GStringChunk *names, GError **error)
{
    char delimiter = ',';
    const char *header = find_header(file->text, &delimiter);
    if (!header) {
        error_set(error, STATUS_BAD_INPUT,
                  "%s is from Nsight Compute but holds no table; run ncu --csv --metrics '" NSIGHT_METRICS
                  "'",
                  file->name);
        return NULL;
    }
    /* ncu writes numbers in the user's locale, and a spreadsheet in its own. The mark that goes with the
     * delimiter holds, unless only the other reads the whole table. */
    bool comma_is_usual = delimiter == ';';
    g_autoptr(GError) cause = NULL;
    GArray *launches = read_table(file, header, delimiter, comma_is_usual ? ',' : '.', names, &cause);
    if (!launches)
        launches = read_table(file, header, delimiter, comma_is_usual ? '.' : ',', names, NULL);
    if (!launches)
        g_propagate_error(error, g_steal_pointer(&cause));
    return launches;
}
