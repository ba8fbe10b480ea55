/* The report's parts that state facts: topology, method and provenance. */

#include "common/size.h"
#include "fit/series.h"
#include "report/html.h"
#include "report/sections.h"
#include "suites/suites.h"

#define FROM(source) (1U << (source))

static const char roofline_method[] =
    "A roofline bounds a loop's rate by the lesser of a compute ceiling and its arithmetic intensity times a "
    "memory level's bandwidth. The two meet at the ridge point. GB/s and GFLOP/s are decimal; KiB, MiB and "
    "GiB are binary. Named bytes are those that a loop loads and stores; traffic adds write-allocate reads.";

/* A paragraph applies where some figure has one of the sources. */
static const struct {
    unsigned sources;
    const char *text;
} source_methods[] = {
    {FROM(SOURCE_INFERRED), "Inferred levels come from a sweep with no topology: each step down ends a "
                            "level, the levels are named in order, and the last is taken to be DRAM."},
    {FROM(SOURCE_MEASURED) | FROM(SOURCE_INFERRED),
     "A range is where another run's figure should fall, judged from how the figure varies over parts of "
     "this run. A figure is stable when its range lies within 10% of it, noisy otherwise, and unresolved "
     "when the samples do not support it; the warnings give the reason."},
    {FROM(SOURCE_IMPORTED) | FROM(SOURCE_SPEC) | FROM(SOURCE_PUBLISHED) | FROM(SOURCE_SET),
     "Figures marked imported, spec, published or set were not measured by Rafter: they come from another "
     "tool, a data sheet, a publication or the command line."},
};

static void add_fact_cell(Table *table, const Facts *facts, const char *key)
{
    double number = facts_number(facts, key);
    const char *text = facts_text(facts, key);
    const KeyRow *row = vocabulary_find(suites_vocabulary, key).row;
    if (row && row->unit == UNIT_BYTES && number >= KIB)
        table_cell(table, "%s", quantity_text(number, UNIT_BYTES).text);
    else
        table_cell(table, "%s", text ? text : "-");
}

/* Leaves out the keys in `shown`, if that is not NULL. */
static void add_facts(GString *page, const char *title, const Facts *facts, GHashTable *shown)
{
    g_autoptr(Table) table = table_new(title, "key|value");
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        if (shown && g_hash_table_contains(shown, fact->key))
            continue;
        table_row(table, "%s", fact->key);
        add_fact_cell(table, facts, fact->key);
    }
    html_add_table(page, table, "block");
}

void report_add_topology(GString *page, const Machine *machine)
{
    static const char *const columns[] = {"size", "instances", "cores", "ways", "line"};
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(Table) caches =
        table_new("Caches, as reported", "level|>size of one|>instances|>cores on each|>ways|>line (B)");
    for (int level = 1; level <= MOST_CACHE_LEVELS; level++) {
        if (!facts_text(machine->hardware, key_of("cpu.l%d.size", level).text))
            continue;
        table_row(caches, "L%d", level);
        for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
            char *key = g_strdup_printf("cpu.l%d.%s", level, columns[i]);
            add_fact_cell(caches, machine->hardware, key);
            g_hash_table_add(shown, key);
        }
    }
    add_facts(page, "Hardware", machine->hardware, shown);
    html_add_table(page, caches, "block");
    if (machine->hardware->len == 0)
        g_string_append(page, "<p>No topology is recorded.</p>\n");
}

/* Of that suite, or with NULL of any. */
static bool has_figure(const Report *report, const Suite *suite, unsigned sources)
{
    for (guint i = 0; i < report->count; i++)
        for (guint k = 0; k < report->machines[i]->figures->len; k++) {
            const Figure *figure = report->machines[i]->figures->pdata[k];
            if ((FROM(figure->source) & sources) &&
                (!suite || vocabulary_find(suites_vocabulary, figure->key).table == suite->keys))
                return true;
        }
    return false;
}

void report_add_method(GString *page, const Report *report)
{
    g_string_append(page, "<section id=\"method\">\n<h2>Method</h2>\n");
    html_add(page, "<p>%s</p>\n", roofline_method);
    for (const Suite *const *suite = suites; *suite; suite++)
        if (has_figure(report, *suite,
                       FROM(SOURCE_MEASURED) |
                           ((*suite)->flags & SUITE_FITS_IMPORTS ? FROM(SOURCE_IMPORTED) : 0)))
            html_add(page, "<p>%s</p>\n", (*suite)->method);
    for (size_t i = 0; i < G_N_ELEMENTS(source_methods); i++)
        if (has_figure(report, NULL, source_methods[i].sources))
            html_add(page, "<p>%s</p>\n", source_methods[i].text);
    g_string_append(page, "</section>\n");
}

void report_add_provenance(GString *page, const Machine *machine)
{
    add_facts(page, "Origin", machine->provenance, NULL);
    add_facts(page, "Settings", machine->settings, NULL);
    if (machine->provenance->len + machine->settings->len == 0)
        g_string_append(page, "<p>No origin is recorded.</p>\n");
}
