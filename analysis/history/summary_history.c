/* A history as tables and as JSON. */
#include <math.h>

#include "analysis/history/history.h"
#include "plots/table.h"

static const Change *change_at(const History *history, guint position)
{
    return &g_array_index(history->changes, Change, position);
}

static guint last_run(const Track *track)
{
    return g_array_index(track->observations, Observation, track->observations->len - 1).run;
}

static guint count_odd(const Track *track)
{
    guint count = 0;
    for (guint i = 0; i < track->observations->len; i++)
        count += g_array_index(track->observations, Observation, i).is_odd;
    return count;
}

/* Figures that changed together share a sentence. */
static void say_what_else(const History *history, Table *table, const Change *change, GHashTable *said)
{
    g_autofree char *text = alterations_text(change->alterations, "to");
    char *sentence = g_strdup_printf(
        "From the run of %s to that of %s, %s%s.", history_date(history, change->last_before).text,
        history_date(history, change->first_after).text,
        text[0] ? "this changed too: " : "nothing else that Rafter records changed", text);
    if (g_hash_table_add(said, sentence))
        table_sentence(table, "%s", sentence);
}

static Table *changes_table(const History *history)
{
    Table *table = table_new(text_of("Lasting changes: %u", history->changes->len).text,
                             "first run|figure|>before|>after|>change|it is|>ratio|>runs");
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < history->changes->len; i++) {
        const Change *change = change_at(history, i);
        Unit unit = change->track->example->unit;
        table_row(table, "%s", history_date(history, change->first_after).text);
        table_cell(table, "%s", track_name(change->track).text);
        table_cell(table, "%s", quantity_text(change->before, unit).text);
        table_cell(table, "%s", quantity_text(change->after, unit).text);
        table_cell(table, "%+.1f%%", 100 * (change->after / change->before - 1));
        table_cell(table, "%s", change->ratio < 1 ? "worse" : "better");
        table_cell(table, "%.3f", change->ratio);
        table_cell(table, "%u", change->runs);
        say_what_else(history, table, change, said);
    }
    if (history->changes->len == 0)
        table_sentence(table, "No figure has moved to a new level and stayed there for %d runs.",
                       LASTING_RUNS);
    return table;
}

static void say_lost(const History *history, Table *table, const Track *track)
{
    const Figure *latest =
        machine_figure(history->runs->pdata[history->runs->len - 1], key_of("%s", track->example->key));
    table_sentence(table, "%s has had no usable value since the run of %s. In the latest it is %s%s.",
                   track_name(track).text, history_date(history, last_run(track)).text,
                   latest ? "unresolved: " : "not measured", latest ? figure_reason(latest) : "");
}

static Table *tracks_table(const History *history)
{
    guint count = history->runs->len;
    g_autofree char *name = text_printable(((const Machine *)history->runs->pdata[count - 1])->name);
    g_autofree char *title =
        g_strdup_printf("%s: %u run%s from %s to %s", name, count, count == 1 ? "" : "s",
                        history_date(history, 0).text, history_date(history, count - 1).text);
    Table *table = table_new(title, "figure|>runs|>odd runs|>noise|>level now|>of its best|threshold");
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        table_row(table, "%s", track_name(track).text);
        table_cell(table, "%u", track->observations->len);
        table_cell(table, "%u", count_odd(track));
        table_cell(
            table, "%s",
            quantity_text(track->observations->len < LASTING_RUNS ? NAN : track->noise, UNIT_RATIO).text);
        table_cell(table, "%s",
                   quantity_text(track->is_lost ? NAN : track->level, track->example->unit).text);
        table_cell(table, "%s", track->is_lost ? "-" : text_of("%.3f", track->standing).text);
        table_cell(table, "%s", history_fails(history, track) ? "FAILS" : "");
        if (track->is_lost)
            say_lost(history, table, track);
        else if (!isnan(track->latest))
            table_sentence(
                table, "%s was at %.3f of its level in the run of %s, which is not yet a lasting change.",
                track_name(track).text, track->latest, history_date(history, last_run(track)).text);
    }
    table_sentence(table, "A ratio below 1 is worse, for times too. Dates are in UTC.");
    return table;
}

GPtrArray *history_tables(const History *history)
{
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    g_ptr_array_add(tables, changes_table(history));
    g_ptr_array_add(tables, tracks_table(history));
    if (history->warnings->len == 0)
        return tables;
    Table *warnings = table_new("Warnings", NULL);
    for (guint i = 0; i < history->warnings->len; i++)
        table_sentence(warnings, "%s", (const char *)history->warnings->pdata[i]);
    g_ptr_array_add(tables, warnings);
    return tables;
}

static json_t *date_to_json(const History *history, guint run)
{
    return json_string(machine_time_text(g_array_index(history->times, double, run), "%FT%TZ").text);
}

static json_t *change_to_json(const History *history, const Change *change)
{
    const Figure *figure = change->track->example;
    return json_pack("{ss so so so so ss si so so}", "key", figure->key, "date",
                     date_to_json(history, change->first_after), "ratio", json_of_number(change->ratio),
                     "before", json_of_number(change->before), "after", json_of_number(change->after), "unit",
                     unit_names[figure->unit], "runs", (int)change->runs, "previous_date",
                     date_to_json(history, change->last_before), "also_changed",
                     alterations_to_json(change->alterations, "before", "after"));
}

static json_t *track_to_json(const History *history, const Track *track)
{
    json_t *odd = json_array();
    for (guint i = 0; i < track->observations->len; i++)
        if (g_array_index(track->observations, Observation, i).is_odd)
            json_array_append_new(
                odd, date_to_json(history, g_array_index(track->observations, Observation, i).run));
    return json_pack("{ss ss si so so so so so sb sb}", "key", track->example->key, "unit",
                     unit_names[track->example->unit], "runs", (int)track->observations->len, "noise",
                     json_of_number(track->noise), "level", json_of_number(track->level), "ratio",
                     json_of_number(track->standing), "odd_runs", odd, "latest_ratio",
                     json_of_number(track->latest), "lost", track->is_lost, "fails",
                     history_fails(history, track));
}

json_t *history_to_json(const History *history)
{
    json_t *changes = json_array(), *figures = json_array();
    for (guint i = 0; i < history->changes->len; i++)
        json_array_append_new(changes, change_to_json(history, change_at(history, i)));
    for (guint i = 0; i < history->tracks->len; i++)
        json_array_append_new(figures, track_to_json(history, history->tracks->pdata[i]));
    guint last = history->runs->len - 1;
    return json_pack("{ss si so so so so so so}", "machine",
                     ((const Machine *)history->runs->pdata[last])->name, "runs", (int)history->runs->len,
                     "first_date", date_to_json(history, 0), "last_date", date_to_json(history, last),
                     "fail_below", json_of_number(history->threshold > 0 ? history->threshold : NAN),
                     "changes", changes, "figures", figures, "warnings", json_of_texts(history->warnings));
}
