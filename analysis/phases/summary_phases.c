/* Phases in tables and in JSON. */
#include "analysis/phases/found.h"

enum { MOST_LISTED_FUNCTIONS = 10, MOST_NAME_CHARACTERS = 48 };

/* The standard deviation of the bursts' times over their mean. */
static double spread_of(const Tally *tally)
{
    double mean = tally->seconds / tally->bursts;
    return sqrt(fmax(tally->squared_seconds / tally->bursts - mean * mean, 0)) / mean;
}

Text short_function_name(const char *name)
{
    if (g_utf8_strlen(name, -1) <= MOST_NAME_CHARACTERS)
        return text_of("%s", name);
    return text_of("%.*s…", (int)(g_utf8_offset_to_pointer(name, MOST_NAME_CHARACTERS - 1) - name), name);
}

void phase_add_cells(Table *table, const Phases *phases, const Phase *phase)
{
    const Tally *tally = &phase->tally;
    table_cell(table, "%.1f%%", 100 * tally->seconds / phases->total.seconds);
    table_cell(table, "%s", quantity_text(tally->seconds / tally->bursts, UNIT_SECONDS).text);
    table_cell(table, "%s", tally->counted > 0 ? text_of("%.2e", tally_instructions(tally)).text : "-");
    table_cell(table, "%s",
               tally->counted > 0 ? text_of("%.2f", tally_instructions_per_cycle(tally)).text : "-");
}

static void describe_period(Table *table, const Phases *phases)
{
    const Period *period = &phases->period;
    if (isnan(period->seconds)) {
        table_sentence(table, "No period was found: the phases do not come again in one order.");
        return;
    }
    g_autoptr(GString) order = g_string_new(NULL);
    for (int i = 0; i < MIN(period->steps, MOST_SHOWN_STEPS); i++)
        g_string_append_printf(order, "%s%d",
                               i                    ? " "
                               : period->steps == 1 ? ", with one burst of phase "
                                                    : ", with its phases in the order ",
                               phases->phases[period->order[i]].number);
    if (period->steps > MOST_SHOWN_STEPS)
        g_string_append_printf(order, " and %d more", period->steps - MOST_SHOWN_STEPS);
    table_sentence(table, "An iteration takes %s%s.", quantity_text(period->seconds, UNIT_SECONDS).text,
                   order->str);
}

static Table *clusters_table(const Phases *phases)
{
    Table *table =
        table_new("Phases of computation",
                  phases->count ? "phase|>share|>burst|>instructions|>IPC|>spread|>bursts|mostly in" : NULL);
    Tally rest = phases->total;
    for (const Phase *phase = phases->phases; phase < phases->phases + phases->count; phase++) {
        table_row(table, "%d", phase->number);
        phase_add_cells(table, phases, phase);
        table_cell(table, "%.0f%%", 100 * spread_of(&phase->tally));
        table_cell(table, "%.0f", phase->tally.bursts);
        table_cell(table, "%s", phase->fold ? short_function_name(phase_function(phase)).text : "");
        rest.bursts -= phase->tally.bursts;
        rest.seconds -= phase->tally.seconds;
    }
    if (phases->count == 0) {
        table_sentence(table, "The bursts of computation between MPI calls form no cluster.");
        return table;
    }
    table_sentence(table, "A phase is a cluster of the bursts between MPI calls, by their %s.",
                   phases->is_by_counters ? "instructions and instructions per cycle (IPC)" : "duration");
    if (rest.bursts > 0)
        table_sentence(table, "The other %.0f bursts take %.1f%% of the computation.", rest.bursts,
                       fmax(100 * rest.seconds / phases->total.seconds, 0));
    describe_period(table, phases);
    return table;
}

static Table *folds_table(const Phases *phases)
{
    Table *table = table_new("What runs when in a typical burst", "phase|>from|>to|function|>of the samples");
    for (const Phase *phase = phases->phases; phase < phases->phases + phases->count; phase++)
        for (guint i = 0; phase->fold && i < phase->fold->stretches->len; i++) {
            Stretch stretch = g_array_index(phase->fold->stretches, Stretch, i);
            table_row(table, "%s", i ? "" : text_of("%d", phase->number).text);
            table_cell(table, "%.3g%%", 100 * stretch.from);
            table_cell(table, "%.3g%%", 100 * stretch.to);
            table_cell(table, "%s", short_function_name(stretch.function->name).text);
            table_cell(table, "%.0f%%", 100 * stretch.share);
        }
    return table;
}

void phases_add_tables(const Phases *phases, GPtrArray *tables)
{
    g_ptr_array_add(tables, clusters_table(phases));
    g_autoptr(Table) folds = folds_table(phases);
    if (!table_is_empty(folds))
        g_ptr_array_add(tables, g_steal_pointer(&folds));
}

static json_t *json_of_fold(const Fold *fold)
{
    if (!fold)
        return json_pack("{sn sn sn}", "samples", "functions", "folded");
    json_t *functions = json_array(), *stretches = json_array();
    for (guint i = 0; i < MIN(fold->functions->len, MOST_LISTED_FUNCTIONS); i++) {
        const FoldedFunction *function = fold->functions->pdata[i];
        json_array_append_new(functions, json_pack("{ss so}", "name", function->name, "share",
                                                   json_of_number(function->samples / fold->samples)));
    }
    for (guint i = 0; i < fold->stretches->len; i++) {
        Stretch stretch = g_array_index(fold->stretches, Stretch, i);
        json_array_append_new(stretches,
                              json_pack("{so so ss so}", "from", json_of_number(stretch.from), "to",
                                        json_of_number(stretch.to), "function", stretch.function->name,
                                        "share", json_of_number(stretch.share)));
    }
    return json_pack("{so so so}", "samples", json_of_number(fold->samples), "functions", functions, "folded",
                     stretches);
}

json_t *phases_json(const Phases *phases)
{
    json_t *array = json_array();
    for (const Phase *phase = phases->phases; phase < phases->phases + phases->count; phase++) {
        const Tally *tally = &phase->tally;
        json_t *object = json_pack("{si so so so so so so so}", "phase", phase->number, "share",
                                   json_of_number(tally->seconds / phases->total.seconds), "seconds",
                                   json_of_number(tally->seconds), "bursts", json_of_number(tally->bursts),
                                   "burst_seconds", json_of_number(tally->seconds / tally->bursts), "spread",
                                   json_of_number(spread_of(tally)), "instructions",
                                   json_of_number(tally_instructions(tally)), "instructions_per_cycle",
                                   json_of_number(tally_instructions_per_cycle(tally)));
        g_autoptr(json_t) fold = json_of_fold(phase->fold);
        json_object_update(object, fold);
        json_array_append_new(array, object);
    }
    return array;
}
