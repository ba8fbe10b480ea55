/* Tables and charts of other tools' collectives, solves and kernels. */
#include <string.h>

#include "plots/lines.h"
#include "suites/imported.h"

typedef struct {
    const char *prefix, *chart, *title, *sentence;
} Family;

#define MPI_SENTENCE "A bandwidth is the benchmark's message size over the time, at the best size."

static const Family families[] = {
    {"mpi.intra.", "collectives-intra", "Collectives within a node", MPI_SENTENCE},
    {"mpi.inter.", "collectives-inter", "Collectives between nodes", MPI_SENTENCE},
    {"nccl.", "collectives-nccl", "NCCL collectives",
     "Results are out of place. A bus bandwidth is size over time, scaled to what a GPU's link carries."},
};

static Text operation_of(const Family *family, const char *key)
{
    return key_word(key + strlen(family->prefix), 0);
}

/* By the imports' own rows, so that a suite may come to measure the same key. */
static const KeyTable *only_imports(int position, const char **suite)
{
    *suite = "import";
    return position == 0 ? &imported_keys : NULL;
}

static bool is_listed(const Figure *figure, const char *prefix)
{
    return figure->source != SOURCE_MEASURED && g_str_has_prefix(figure->key, prefix) &&
           vocabulary_find(only_imports, figure->key).row;
}

static void add_row(Summary *summary, Table *table, const char *label, const Figure *figure)
{
    table_row(table, "%s", label);
    table_cell(table, "%s", figure->ranks ? text_of("%d", figure->ranks).text : "-");
    summary_value(table, figure);
    summary_trust(summary, table, label, figure);
    table_cell(table, "%s", figure->kernel ? figure->kernel : "");
}

static Table *begin_table(Summary *summary, const char *title)
{
    return summary_table(summary, title, "figure|>ranks|>value|>range|verdict|from");
}

/* The most ranks only: a whole run of IMB has hundreds of figures. */
static void add_family(Summary *summary, const Family *family)
{
    const GPtrArray *figures = summary->machine->figures;
    Table *table = begin_table(summary, family->title);
    bool has_fewer = false;
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = figures->pdata[i];
        if (!is_listed(figure, family->prefix))
            continue;
        has_fewer = has_fewer || key_qualifiers(figure->key)[0];
        if (!key_qualifiers(figure->key)[0])
            add_row(summary, table,
                    text_of("%s %s", operation_of(family, figure->key).text,
                            figure->unit == UNIT_SECONDS ? "latency" : "bandwidth")
                        .text,
                    figure);
    }
    if (!table_is_empty(table))
        table_sentence(table, "%s%s", family->sentence,
                       has_fewer ? " The keys with @ranks= have the smaller counts." : "");
}

static Text kernel_label(const Figure *figure)
{
    Text device = key_word(figure->key, 0), middle = key_word(figure->key, 1),
         last = key_word(figure->key, 2);
    if (g_str_equal(middle.text, "launch"))
        return text_of("%s launch, until the start", device.text);
    return text_of("%s %s %s", device.text, g_str_equal(middle.text, "stream") ? "dram" : middle.text,
                   last.text);
}

/* Single kernels' rates that the suites' tables have no row for. */
static bool is_kernel(const Figure *figure)
{
    bool is_level_kernel =
        figure->counting == COUNTING_NAMED && g_str_equal(key_word(figure->key, 3).text, "bandwidth");
    return figure->source == SOURCE_IMPORTED && figure->kernel && !key_qualifiers(figure->key)[0] &&
           (is_listed(figure, "cpu.") || is_listed(figure, "gpu") || is_level_kernel);
}

void imported_summarize(Summary *summary)
{
    const GPtrArray *figures = summary->machine->figures;
    Table *kernels = begin_table(summary, "Other tools' kernels"), *solves = begin_table(summary, "HPL");
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = figures->pdata[i];
        if (is_kernel(figure))
            add_row(summary, kernels, kernel_label(figure).text, figure);
        else if (is_listed(figure, "library."))
            add_row(summary, solves, "HPL", figure);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(families); i++)
        add_family(summary, &families[i]);
}

static void add_times(Lines *lines, const Machine *machine, const Family *family, const Curve *times,
                      int style)
{
    Text name = operation_of(family, times->key);
    const Figure *figure = machine_figure(machine, key_of("%s%s.latency", family->prefix, name.text));
    figure = figure ? figure : machine_figure(machine, key_of("%s%s.bandwidth", family->prefix, name.text));
    if (figure && figure->ranks)
        name = text_of("%s, %d ranks", name.text, figure->ranks);
    lines_add(lines, times, name.text, STROKE_MARKED_LINE, style);
}

void imported_draw(const Machine *machine, GPtrArray *charts)
{
    for (const Family *family = families; family < families + G_N_ELEMENTS(families); family++) {
        g_autofree char *title = g_strdup_printf("%s on %s", family->title, machine->name);
        g_autoptr(Chart) chart =
            chart_new(family->chart, title, "Each operation on its most ranks, as another tool timed it.");
        Lines lines = lines_begin(chart, (Axis){.label = "Message size", .unit = UNIT_BYTES, .log = true},
                                  (Axis){.label = "Time", .unit = UNIT_SECONDS, .log = true});
        int style = 0;
        for (guint i = 0; i < machine->curves->len; i++) {
            const Curve *times = machine->curves->pdata[i];
            if (g_str_has_prefix(times->key, family->prefix) && !key_qualifiers(times->key)[0] &&
                vocabulary_find_curve(only_imports, times->key).row && times->points->len > 1)
                add_times(&lines, machine, family, times, style++);
        }
        if (lines_end(&lines, title))
            g_ptr_array_add(charts, g_steal_pointer(&chart));
    }
}
