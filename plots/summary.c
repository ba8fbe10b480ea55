/* A summary's heading and warnings, and the cells that the suites' tables share. */
#include "plots/summary.h"

#include <math.h>

#include "base/statistics.h"
#include "common/records.h"

/* A site may keep a few cores for the system, and ranks seldom divide the rest evenly. */
#define FAR_FEWER_CORES 0.75

/* Figures with one reason share a sentence, which keeps a noisy run's summary short. */
typedef struct {
    Verdict verdict;
    char *reason;
    GPtrArray *labels;
} Doubt;

static void doubt_clear(void *data)
{
    Doubt *doubt = data;
    g_free(doubt->reason);
    g_ptr_array_unref(doubt->labels);
}

Table *summary_table(Summary *summary, const char *title, const char *headings)
{
    Table *table = table_new(title, headings);
    g_ptr_array_add(summary->tables, table);
    return table;
}

void summary_value(Table *table, const Figure *figure)
{
    table_cell(table, "%s", figure ? quantity_text(figure->value, figure->unit).text : "-");
}

static Doubt *doubt_for(Summary *summary, const Figure *figure)
{
    GArray *doubts = summary->doubts;
    for (guint i = 0; i < doubts->len; i++) {
        Doubt *doubt = &g_array_index(doubts, Doubt, i);
        if (doubt->verdict == figure->verdict && g_str_equal(doubt->reason, figure_reason(figure)))
            return doubt;
    }
    Doubt added = {figure->verdict, g_strdup(figure_reason(figure)), g_ptr_array_new_with_free_func(g_free)};
    g_array_append_val(doubts, added);
    return &g_array_index(doubts, Doubt, doubts->len - 1);
}

void summary_warn(Summary *summary, const char *label, const Figure *figure)
{
    GPtrArray *labels = doubt_for(summary, figure)->labels;
    if (!g_ptr_array_find_with_equal_func(labels, label, g_str_equal, NULL))
        g_ptr_array_add(labels, g_strdup(label));
}

void summary_verdict(Summary *summary, Table *table, const char *label, const Figure *figure)
{
    table_cell(table, "%s", figure->verdict ? verdict_names[figure->verdict] : source_names[figure->source]);
    if (figure->verdict > VERDICT_STABLE)
        summary_warn(summary, label, figure);
}

void summary_trust(Summary *summary, Table *table, const char *label, const Figure *figure)
{
    table_cell(table, "%s", figure_range_text(figure).text);
    summary_verdict(summary, table, label, figure);
}

/* How far the typical sample lies from the best is much the same for all figures, and describes the host. */
static void state_spread(const Machine *machine, Table *table)
{
    g_autoptr(GArray) spreads = numbers_new();
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        if (figure_is(figure, KEY_MAIN) && figure->median > 0 && figure->source == SOURCE_MEASURED)
            numbers_add(spreads, figure->spread);
    }
    if (spreads->len > 0)
        table_sentence(table, "On this host the typical sample is %s slower than the best.",
                       quantity_text(numbers_median(spreads), UNIT_RATIO).text);
}

/* Figures from part of a node look like those of a smaller node, so nothing else would give them away. */
static void state_cores(const Machine *machine, Table *table)
{
    const Facts *facts = machine->hardware;
    double used = facts_number(facts, "cpu.cores_used"), offered = facts_number(facts, "cpu.cores_offered"),
           quota = facts_number(facts, "cpu.quota");
    const char *limit = facts_text(facts, "cpu.cores_limit");
    if (!(fmin(used, quota) <= FAR_FEWER_CORES * offered))
        return;
    Text share = text_of("%.0f of the %.0f core%s on offer%s", used, offered, offered == 1 ? "" : "s",
                         facts_number(facts, "cpu.nodes") > 1 ? " on a node" : "");
    if (g_strcmp0(limit, CORES_LIMIT_THREADS) == 0 || g_strcmp0(limit, CORES_LIMIT_PLACEMENT) == 0)
        table_sentence(table, "This run used %s, as --%s asked.", share.text, limit);
    else if (g_strcmp0(limit, CORES_LIMIT_QUOTA) == 0)
        table_sentence(table,
                       "Warning: a CPU quota gave this run the time of only %g core%s; it ran on %s. Its "
                       "figures are not the whole node's.",
                       quota, quota == 1 ? "" : "s", share.text);
    else
        table_sentence(table, "Warning: this run got only %s, so its figures are not the whole node's. %s",
                       share.text,
                       g_strcmp0(limit, CORES_LIMIT_RANKS) == 0
                           ? "Choose a number of ranks that divides the cores."
                           : "The launcher's binding, taskset or a cpuset kept it from the rest.");
}

static void add_heading(Summary *summary)
{
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, machine->partial ? "Machine (a partial run)" : "Machine", NULL);
    state_cores(machine, table);
    g_autoptr(GString) line = g_string_new(machine->name);
    const char *model = facts_text(machine->hardware, "cpu.model"),
               *date = facts_text(machine->provenance, "date");
    double nodes = facts_number(machine->hardware, "cpu.nodes"),
           threads = facts_number(machine->hardware, "cpu.threads");
    double ranks = facts_number(machine->hardware, "cpu.ranks"),
           clock = machine_value(machine, key_of("cpu.clock"));
    if (nodes > 1)
        g_string_append_printf(line, " and %.0f more, as medians per node", nodes - 1);
    if (model)
        g_string_append_printf(line, ": %s", model);
    if (threads > 0)
        g_string_append_printf(line, ", %.0f thread%s", threads, threads == 1 ? "" : "s");
    if (ranks > 1)
        g_string_append_printf(line, " in %.0f ranks", ranks);
    if (clock > 0)
        g_string_append_printf(line, " at %s", quantity_text(clock, UNIT_HERTZ).text);
    table_sentence(table, "%s%s%s", line->str, date ? ", measured " : "", date ? date : "");
    state_spread(machine, table);
}

Summary *summary_begin(const Machine *machine)
{
    Summary *summary = g_new(Summary, 1);
    *summary = (Summary){.machine = machine,
                         .tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free),
                         .warnings = table_new("Needs attention", NULL),
                         .doubts = g_array_new(FALSE, FALSE, sizeof(Doubt))};
    g_array_set_clear_func(summary->doubts, doubt_clear);
    for (guint i = 0; i < machine->notes->len; i++)
        table_sentence(summary->warnings, "%s", (const char *)machine->notes->pdata[i]);
    add_heading(summary);
    return summary;
}

void summary_end(Summary *summary)
{
    for (guint i = 0; i < summary->doubts->len; i++) {
        const Doubt *doubt = &g_array_index(summary->doubts, Doubt, i);
        g_ptr_array_add(doubt->labels, NULL);
        g_autofree char *labels = g_strjoinv(", ", (char **)doubt->labels->pdata);
        table_sentence(summary->warnings, "%s: %s; %s.", labels, verdict_names[doubt->verdict],
                       doubt->reason);
    }
    g_ptr_array_add(summary->tables, summary->warnings);
    if (table_is_empty(summary->warnings))
        summary->warnings = NULL;
    for (guint i = summary->tables->len; i-- > 0;)
        if (table_is_empty(summary->tables->pdata[i]))
            g_ptr_array_remove_index(summary->tables, i);
}

void summary_free(Summary *summary)
{
    g_ptr_array_unref(summary->tables);
    g_array_unref(summary->doubts);
    g_free(summary);
}

void summary_print(const Summary *summary, FILE *out)
{
    for (guint i = 0; i < summary->tables->len; i++) {
        fputs(i ? "\n" : "", out);
        table_print(summary->tables->pdata[i], out);
    }
}
