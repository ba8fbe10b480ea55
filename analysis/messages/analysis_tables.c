/* An analysis as tables, for the terminal and the report. */
#include <math.h>

#include "analysis/messages/analysis.h"
#include "base/text.h"

static void seconds_cell(Table *table, double seconds)
{
    table_cell(table, "%s", quantity_text(seconds > 0 ? seconds : NAN, UNIT_SECONDS).text);
}

static Table *overview_table(const Analysis *analysis)
{
    const Traffic *traffic = analysis->traffic;
    g_autoptr(GString) title = g_string_new(analysis->name);
    g_string_append_printf(title, ": %s%s%u rank%s", analysis->program ? analysis->program : "",
                           analysis->program ? " on " : "", traffic->ranks, traffic->ranks == 1 ? "" : "s");
    if (analysis->breakdown)
        g_string_append_printf(title, ", %s", quantity_text(analysis->seconds, UNIT_SECONDS).text);
    Table *table = table_new(traffic->is_partial ? g_string_append(title, " (partial)")->str : title->str,
                             "factor|>efficiency");
    for (Factor factor = 0; factor < FACTORS; factor++)
        if (!isnan(analysis->efficiency.factors[factor])) {
            table_row(table, "%s", factor_names[factor]);
            table_cell(table, "%.2f%%", 100 * analysis->efficiency.factors[factor]);
        }
    for (guint i = 0; i < analysis->findings->len; i++)
        table_sentence(table, "%s", (const char *)analysis->findings->pdata[i]);
    if (traffic->pairs > 0)
        table_sentence(
            table, "Point to point: %s%s between %u pair%s.", quantity_text(traffic->bytes, UNIT_BYTES).text,
            isnan(traffic->count)
                ? ""
                : text_of(" in %.0f message%s", traffic->count, traffic->count == 1 ? "" : "s").text,
            traffic->pairs, traffic->pairs == 1 ? "" : "s");
    else
        table_sentence(table, "There are no point-to-point messages between ranks.");
    for (guint i = 0; i < traffic->notes->len; i++)
        table_sentence(table, "%s", (const char *)traffic->notes->pdata[i]);
    return table;
}

static Table *calls_table(const Analysis *analysis, guint most_rows)
{
    const GArray *calls = analysis->breakdown->calls;
    Table *table =
        table_new("Time by call", "call|>calls|>mean rank|>of the run|>least|>most|>on rank|>bytes");
    double rest = 0;
    for (guint i = 0; i < calls->len; i++) {
        const CallTimes *times = &g_array_index(calls, CallTimes, i);
        if (i >= most_rows) {
            rest += times->seconds;
            continue;
        }
        table_row(table, "%s", times->name);
        table_cell(table, "%.0f", times->count);
        seconds_cell(table, times->seconds);
        table_cell(table, "%s", quantity_text(times->seconds / analysis->seconds, UNIT_RATIO).text);
        seconds_cell(table, times->least);
        seconds_cell(table, times->most);
        table_cell(table, "%u", times->most_on);
        table_cell(table, "%s", quantity_text(times->bytes > 0 ? times->bytes : NAN, UNIT_BYTES).text);
    }
    if (calls->len > most_rows)
        table_sentence(table, "The other %u take %s.", calls->len - most_rows,
                       quantity_text(rest, UNIT_SECONDS).text);
    return table;
}

static void add_rank_row(Table *table, const RankTimes *times, double seconds)
{
    seconds_cell(table, times->useful);
    for (CallKind kind = 0; kind < CALL_KINDS; kind++)
        seconds_cell(table, times->in_calls[kind]);
    seconds_cell(table, times->outside - times->useful);
    table_cell(table, "%s", quantity_text(rank_times_in_mpi(times) / seconds, UNIT_RATIO).text);
}

static int busiest_first(const void *a, const void *b, void *ranks)
{
    double first = ((const RankTimes *)ranks)[*(const uint32_t *)a].useful,
           second = ((const RankTimes *)ranks)[*(const uint32_t *)b].useful;
    return (first < second) - (first > second);
}

/* Of many ranks, those at even steps from the busiest to the idlest show the distribution. */
static Table *ranks_table(const Analysis *analysis, guint most_rows)
{
    const Breakdown *breakdown = analysis->breakdown;
    Table *table =
        table_new("Time by rank",
                  "rank|>useful|>point to point|>collective|>one-sided|>file|>other MPI|>neither|>in MPI");
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t r = 0; r < breakdown->size; r++)
        if (!isnan(breakdown->ranks[r].useful))
            g_array_append_val(order, r);
    guint rows = MIN(order->len, most_rows);
    if (rows < order->len) {
        g_array_sort_with_data(order, busiest_first, breakdown->ranks);
        table_sentence(
            table,
            "These are %u of %u ranks, at even steps from the busiest to the idlest; the JSON has all.", rows,
            order->len);
    }
    for (guint row = 0; row < rows; row++) {
        uint32_t rank = g_array_index(order, uint32_t, row ? row * (order->len - 1) / (rows - 1) : 0);
        table_row(table, "%u", rank);
        add_rank_row(table, &breakdown->ranks[rank], analysis->seconds);
    }
    if (rows > 1) {
        table_row(table, "mean");
        add_rank_row(table, &breakdown->mean, analysis->seconds);
    }
    return table;
}

static Table *sizes_table(const Breakdown *breakdown)
{
    Table *table = table_new("Messages by size", "size|>messages|>bytes");
    for (int size = 0; size < SIZE_CLASSES; size++) {
        if (breakdown->sized_messages[size] == 0)
            continue;
        QuantityText from = quantity_text(ldexp(1, 4 * size - 4), UNIT_BYTES),
                     to = quantity_text(ldexp(1, 4 * size), UNIT_BYTES);
        if (size == 0)
            table_row(table, "empty");
        else if (size == SIZE_CLASSES - 1)
            table_row(table, "%s or more", from.text);
        else
            table_row(table, "%s to under %s", from.text, to.text);
        table_cell(table, "%.0f", breakdown->sized_messages[size]);
        table_cell(table, "%s", quantity_text(breakdown->sized_bytes[size], UNIT_BYTES).text);
    }
    return table;
}

void analysis_add_tables(const Analysis *analysis, guint most_rows, GPtrArray *tables)
{
    g_ptr_array_add(tables, overview_table(analysis));
    if (analysis->breakdown && analysis->seconds > 0) {
        g_ptr_array_add(tables, calls_table(analysis, most_rows));
        g_ptr_array_add(tables, ranks_table(analysis, most_rows));
        g_ptr_array_add(tables, sizes_table(analysis->breakdown));
    }
    if (analysis->traffic->bytes > 0)
        g_ptr_array_add(tables, patterns_table(analysis->patterns));
    if (analysis->phases)
        phases_add_tables(analysis->phases, tables);
    if (analysis->prediction)
        g_ptr_array_add(tables, prediction_table(analysis->prediction));
}
