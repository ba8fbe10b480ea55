/* Finds Nsight Compute's table amid a program's output, and its columns by name. */
#include "formats/points/nsight.h"

#include <math.h>
#include <string.h>

#include "formats/text/rows.h"

enum { MOST_LAUNCHES = 1000000, MOST_HEADER_TRIES = 100000, WARP_THREADS = 32 };
/* Rates that span more than this factor have a mean that is not the total's. */
#define SAME_RATE 1.1

/* Those up to AT_DEVICE tell one launch, or one line of a summary, from another. */
typedef enum {
    AT_ID,
    AT_PROCESS,
    AT_KERNEL,
    AT_BLOCK,
    AT_GRID,
    AT_DEVICE,
    AT_CAPABILITY,
    AT_REPEATS,
    AT_METRIC,
    AT_UNIT,
    AT_VALUE,
    AT_LEAST,
    AT_MOST,
    AT_MEAN,
    AT_COLUMNS
} Heading;
static const char *const headings[AT_COLUMNS] = {
    "ID",          "Process ID",  "Kernel Name", "Block Size",   "Grid Size", "Device",  "CC",
    "Invocations", "Metric Name", "Metric Unit", "Metric Value", "Minimum",   "Maximum", "Average"};

typedef struct {
    guint position;
    MetricName name;
    Text heading, unit;
} RawColumn;

typedef struct {
    GArray *launches;
    GStringChunk *names;
    GHashTable *index; /* from a launch's key to its position plus one */
    GString *key;
    char decimal_mark;
    /* Of the present table: */
    guint at[AT_COLUMNS]; /* G_MAXUINT where there is no such column */
    guint width;          /* the cells that a row needs */
    guint first_launch;
    GArray *raw_columns; /* those that a roofline needs */
    bool has_units;
} Reader;

static guint column_named(const Row *row, Heading heading)
{
    for (guint i = 0; i < row->count; i++)
        if (g_ascii_strcasecmp(row->cells[i], headings[heading]) == 0)
            return i;
    return G_MAXUINT;
}

static bool has_column(const Row *row, Heading heading)
{
    return column_named(row, heading) != G_MAXUINT;
}

static bool is_header(const Row *row)
{
    if (!has_column(row, AT_KERNEL))
        return false;
    if (has_column(row, AT_REPEATS) && has_column(row, AT_METRIC) && has_column(row, AT_MEAN))
        return true;
    bool has_metrics = has_column(row, AT_VALUE);
    for (guint i = 0; i < row->count; i++)
        has_metrics |= strstr(row->cells[i], "__") != NULL;
    return has_metrics && has_column(row, AT_ID);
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
    return find_header(text, &delimiter) != NULL;
}

static const char *cell_of(const Reader *reader, const Row *row, Heading heading)
{
    return row_cell(row, reader->at[heading]);
}

/* All launches of one run list the same metrics, so the last one shows when a job was killed. */
static void end_table(Reader *reader)
{
    guint count = reader->launches->len;
    if (count < reader->first_launch + 2)
        return;
    NsightLaunch *last = &g_array_index(reader->launches, NsightLaunch, count - 1);
    last->is_cut |= last->listed != last[-1].listed && (last->listed & ~last[-1].listed) == 0 &&
                    !(last->capability < last[-1].capability || last->capability > last[-1].capability);
}

/* A second header starts another report, whose IDs start again. */
static void take_header(Reader *reader, const Row *row)
{
    end_table(reader);
    reader->first_launch = reader->launches->len;
    g_hash_table_remove_all(reader->index);
    for (int i = 0; i < AT_COLUMNS; i++)
        reader->at[i] = column_named(row, (Heading)i);
    reader->at[AT_VALUE] = MIN(reader->at[AT_VALUE], reader->at[AT_MEAN]);
    reader->width = reader->at[AT_VALUE] == G_MAXUINT ? row->count : reader->at[AT_VALUE] + 1;
    reader->has_units = false;
    g_array_set_size(reader->raw_columns, 0);
    for (guint i = 0; i < row->count; i++) {
        RawColumn column = {.position = i, .name = nsight_metric_named(row->cells[i])};
        if (column.name.metric == METRICS)
            continue;
        column.heading = text_of("%s", row->cells[i]);
        g_array_append_val(reader->raw_columns, column);
    }
}

/* From a block's size, "(16, 3, 1)". */
static double lanes_of(const char *block)
{
    double threads = 1;
    for (char *end = NULL; *(block += strcspn(block, G_CSET_DIGITS)); block = end)
        threads *= (double)g_ascii_strtoull(block, &end, 10);
    return threads / ceil(threads / (double)WARP_THREADS);
}

static NsightLaunch new_launch(const Reader *reader, const Row *row)
{
    const char *capability = cell_of(reader, row, AT_CAPABILITY), *block = cell_of(reader, row, AT_BLOCK);
    NsightLaunch launch = {
        .kernel = g_string_chunk_insert_const(reader->names, cell_of(reader, row, AT_KERNEL)),
        .repeats = fmax(cell_number(cell_of(reader, row, AT_REPEATS), reader->decimal_mark), 1),
        .capability = cell_number(capability, strchr(capability, ',') ? ',' : '.'),
        .lanes = block[0] == '(' ? lanes_of(block) : (double)WARP_THREADS};
    for (int i = 0; i < METRICS; i++)
        launch.metrics[i] = NAN;
    return launch;
}

static NsightLaunch *launch_of(Reader *reader, const Row *row, GError **error)
{
    g_string_truncate(reader->key, 0);
    for (int i = 0; i <= (reader->at[AT_ID] == G_MAXUINT ? AT_DEVICE : AT_PROCESS); i++)
        g_string_append_c(g_string_append(reader->key, cell_of(reader, row, (Heading)i)), '\n');
    guint position = GPOINTER_TO_UINT(g_hash_table_lookup(reader->index, reader->key->str));
    if (position == 0 && reader->launches->len == MOST_LAUNCHES) {
        error_set(error, STATUS_BAD_INPUT, "there are more than %d launches, which is the limit",
                  MOST_LAUNCHES);
        return NULL;
    }
    if (position == 0) {
        NsightLaunch launch = new_launch(reader, row);
        position = g_array_append_val(reader->launches, launch)->len;
        g_hash_table_insert(reader->index, g_strdup(reader->key->str), GUINT_TO_POINTER(position));
    }
    return &g_array_index(reader->launches, NsightLaunch, position - 1);
}

typedef struct {
    const char *metric, *unit, *value;
} Cells;

static bool take_value(const Reader *reader, const MetricName *name, Cells cells, NsightLaunch *launch,
                       GError **error)
{
    double value = cell_number(cells.value, reader->decimal_mark), *kept = &launch->metrics[name->metric];
    launch->listed |= 1U << name->metric;
    if (name->metric >= METRIC_TENSOR_ACTIVITY) {
        *kept = fmax(*kept, value);
        return true;
    }
    launch->failed |= g_ascii_strcasecmp(cells.value + (cells.value[0] == '-'), "nan") == 0;
    if (cell_is_missing(cells.value))
        return true;
    if (!(value >= 0))
        return error_set(error, STATUS_BAD_INPUT, "\"%s\" is not a count with \"%c\" as its decimal mark",
                         point_short_name(cells.value, 40).text, reader->decimal_mark);
    double scale = nsight_metric_scale(name, cells.unit);
    if (isnan(scale))
        return error_set(error, STATUS_BAD_INPUT,
                         "the unit \"%s\" is not one that %s can have; run ncu with --print-units base",
                         point_short_name(cells.unit, 40).text, text_of("%s", cells.metric).text);
    if (isnan(*kept) || name->rank < launch->ranks[name->metric]) {
        *kept = value * scale;
        launch->forms[name->metric] = (guint8)name->form;
        launch->ranks[name->metric] = (guint8)name->rank;
    }
    return true;
}

static bool take_long_row(Reader *reader, const Row *row, NsightLaunch *launch, GError **error)
{
    Cells cells = {cell_of(reader, row, AT_METRIC), cell_of(reader, row, AT_UNIT),
                   cell_of(reader, row, AT_VALUE)};
    MetricName name = nsight_metric_named(cells.metric);
    if (name.form == FORM_PER_CYCLE)
        launch->is_rough |= cell_number(cell_of(reader, row, AT_MOST), reader->decimal_mark) >
                            cell_number(cell_of(reader, row, AT_LEAST), reader->decimal_mark) * SAME_RATE;
    return name.metric == METRICS || take_value(reader, &name, cells, launch, error);
}

static bool take_raw_row(Reader *reader, const Row *row, NsightLaunch *launch, GError **error)
{
    if (!reader->has_units)
        return error_set(error, STATUS_BAD_INPUT, "the row of units below the header is missing");
    for (guint i = 0; i < reader->raw_columns->len; i++) {
        const RawColumn *column = &g_array_index(reader->raw_columns, RawColumn, i);
        Cells cells = {column->heading.text, column->unit.text, row_cell(row, column->position)};
        if (!take_value(reader, &column->name, cells, launch, error))
            return false;
    }
    return true;
}

static void take_units(Reader *reader, const Row *row)
{
    reader->has_units = true;
    for (guint i = 0; i < reader->raw_columns->len; i++) {
        RawColumn *column = &g_array_index(reader->raw_columns, RawColumn, i);
        column->unit = text_of("%s", row_cell(row, column->position));
    }
}

/* The program may print a table of its own numbers. */
static bool is_of_launch(const Reader *reader, const Row *row)
{
    const char *number = cell_of(reader, row, reader->at[AT_ID] == G_MAXUINT ? AT_REPEATS : AT_ID);
    const char *kernel = cell_of(reader, row, AT_KERNEL), *process = cell_of(reader, row, AT_PROCESS);
    return cell_number(number, reader->decimal_mark) >= 0 && kernel[0] && isnan(cell_number(kernel, '.')) &&
           (!process[0] || g_ascii_isdigit(process[0])) && (row->is_cut || row->width >= reader->width);
}

static bool take_row(const Row *row, void *data, GError **error)
{
    Reader *reader = data;
    bool is_raw = reader->at[AT_VALUE] == G_MAXUINT;
    if (reader->width > 0 && is_of_launch(reader, row)) {
        NsightLaunch *launch = launch_of(reader, row, error);
        /* A rule's text, behind the value, may go on over several lines. */
        if (launch && row->is_cut && row->width <= reader->width)
            return launch->is_cut = true;
        return launch && (is_raw ? take_raw_row : take_long_row)(reader, row, launch, error);
    }
    if (is_header(row))
        take_header(reader, row);
    else if (is_raw && !reader->has_units && !cell_of(reader, row, AT_ID)[0] && row->width > 1)
        take_units(reader, row);
    return true;
}

static GArray *read_table(const PointsText *file, const char *header, char delimiter, char decimal_mark,
                          GStringChunk *names, GError **error)
{
    g_autoptr(GArray) launches = g_array_new(FALSE, FALSE, sizeof(NsightLaunch));
    g_autoptr(GArray) raw_columns = g_array_new(FALSE, FALSE, sizeof(RawColumn));
    g_autoptr(GHashTable) index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    Reader reader = {.launches = launches,
                     .names = names,
                     .index = index,
                     .key = key,
                     .decimal_mark = decimal_mark,
                     .raw_columns = raw_columns};
    if (!rows_visit_lines(file->name, file->text, header, delimiter, take_row, &reader, error))
        return NULL;
    end_table(&reader);
    return g_steal_pointer(&launches);
}

GArray *nsight_launches(const PointsText *file, GStringChunk *names, GError **error)
{
    char delimiter = ',';
    const char *header = find_header(file->text, &delimiter);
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
