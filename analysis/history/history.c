/* Follows each figure through the runs, and lists the changes with what else changed then. */
#include "analysis/history/history.h"

#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "fit/scatter.h"
#include "model/selection.h"

static void track_free(void *data)
{
    Track *track = data;
    g_array_unref(track->observations);
    g_array_unref(track->stretches);
    g_free(track);
}

static void change_clear(void *data)
{
    g_array_unref(((Change *)data)->alterations);
}

bool history_follows(const Machine *run, const Figure *figure, char *const *patterns)
{
    if (!strstr(figure->key, "@node="))
        return figure_is_watched(run, figure, patterns);
    for (; patterns && *patterns; patterns++)
        if (strstr(*patterns, "node=") && figure_is_watched(run, figure, (char *[]){*patterns, NULL}))
            return true;
    return false;
}

static void observe(History *history, GHashTable *by_key, const Figure *figure, guint run)
{
    Track *track = g_hash_table_lookup(by_key, figure->key);
    if (!track) {
        track = g_new(Track, 1);
        *track = (Track){.example = figure, .observations = g_array_new(FALSE, FALSE, sizeof(Observation))};
        g_ptr_array_add(history->tracks, track);
        g_hash_table_insert(by_key, (void *)figure->key, track);
    }
    Observation observation = {figure_merit(figure),
                               fmax(scatter_reach_up(figure), scatter_reach_down(figure)), run, false};
    if (figure->unit == track->example->unit)
        g_array_append_val(track->observations, observation);
}

static const Observation *observation_at(const Track *track, guint position)
{
    return &g_array_index(track->observations, Observation, position);
}

static Facts *circumstances_at(const History *history, const Track *track, guint position)
{
    const Machine *run = history->runs->pdata[position];
    Text node = key_qualifier(track->example->key, "node");
    Facts *facts = circumstances_of(run, node.text[0] ? node.text : NULL);
    if (!node.text[0])
        facts_set_text(facts, "host", run->name);
    return facts;
}

static void add_change(History *history, const Track *track, const Stretch *before, const Stretch *after)
{
    /* What an odd run had is no part of the old level. */
    guint last = before->end - 1;
    while (last > before->first && observation_at(track, last)->is_odd)
        last--;
    Change change = {.track = track,
                     .last_before = observation_at(track, last)->run,
                     .first_after = observation_at(track, after->first)->run,
                     .runs = after->end - after->first,
                     .before = merit_value(before->level, track->example->unit),
                     .after = merit_value(after->level, track->example->unit),
                     .ratio = exp(after->level - before->level)};
    g_autoptr(GPtrArray) old = circumstances_at(history, track, change.last_before),
                         new = circumstances_at(history, track, change.first_after);
    change.alterations = circumstances_compare(old, new);
    g_array_append_val(history->changes, change);
}

static void follow(History *history, Track *track)
{
    track->stretches = stretches_find(track->observations, &track->noise);
    const Stretch *stretches = &g_array_index(track->stretches, Stretch, 0);
    double best = stretches[0].level, level = stretches[track->stretches->len - 1].level;
    for (guint i = 1; i < track->stretches->len; i++) {
        add_change(history, track, &stretches[i - 1], &stretches[i]);
        best = fmax(best, stretches[i].level);
    }
    guint count = track->observations->len;
    const Observation *last = observation_at(track, count - 1);
    track->level = merit_value(level, track->example->unit);
    track->standing = exp(level - best);
    track->latest = last->is_odd ? exp(last->merit - level) : NAN;
    /* A figure that yields to another goes when a release begins to measure that one. */
    bool may_go = track->example->row && track->example->row->yields_to;
    track->is_lost = !may_go && last->run + LASTING_RUNS < history->runs->len && count >= LASTING_RUNS &&
                     2 * count > last->run + 1 - observation_at(track, 0)->run;
}

static int earliest_first(const void *a, const void *b)
{
    double left = machine_time(*(const Machine *const *)a), right = machine_time(*(const Machine *const *)b);
    return (left > right) - (left < right);
}

static int by_run_then_ratio(const void *a, const void *b)
{
    const Change *left = a, *right = b;
    if (left->first_after != right->first_after)
        return left->first_after < right->first_after ? -1 : 1;
    return (left->ratio > right->ratio) - (left->ratio < right->ratio);
}

static void add_warnings(const History *history)
{
    g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < history->runs->len; i++)
        g_hash_table_add(hosts, (void *)((const Machine *)history->runs->pdata[i])->name);
    if (g_hash_table_size(hosts) > 1)
        g_ptr_array_add(
            history->warnings,
            g_strdup_printf("The runs are from %u hosts, and are taken as those of one machine. rafter "
                            "fleet compares hosts.",
                            g_hash_table_size(hosts)));
    if (history->runs->len < 2 * LASTING_RUNS)
        g_ptr_array_add(
            history->warnings,
            g_strdup_printf("A lasting change takes %d runs before it and %d after, so none can be found "
                            "yet. rafter compare holds one run against another.",
                            LASTING_RUNS, LASTING_RUNS));
}

History *history_new(const GPtrArray *runs, char *const *patterns, double threshold,
                     const GPtrArray *warnings)
{
    History *history = g_new(History, 1);
    *history = (History){.runs = g_ptr_array_new(),
                         .times = numbers_new(),
                         .tracks = g_ptr_array_new_with_free_func(track_free),
                         .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
                         .threshold = threshold,
                         .warnings = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(history->changes, change_clear);
    for (guint i = 0; i < warnings->len; i++)
        g_ptr_array_add(history->warnings, g_strdup(warnings->pdata[i]));
    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(history->runs, runs->pdata[i]);
    g_ptr_array_sort(history->runs, earliest_first);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < runs->len; i++) {
        const Machine *run = history->runs->pdata[i];
        numbers_add(history->times, machine_time(run));
        for (guint k = 0; k < run->figures->len; k++)
            if (history_follows(run, run->figures->pdata[k], patterns) &&
                figure_is_usable(run->figures->pdata[k]))
                observe(history, by_key, run->figures->pdata[k], i);
    }
    for (guint i = 0; i < history->tracks->len; i++)
        follow(history, history->tracks->pdata[i]);
    g_array_sort(history->changes, by_run_then_ratio);
    add_warnings(history);
    return history;
}

void history_free(History *history)
{
    g_array_unref(history->changes);
    g_ptr_array_unref(history->tracks);
    g_array_unref(history->times);
    g_ptr_array_unref(history->runs);
    g_ptr_array_unref(history->warnings);
    g_free(history);
}

bool history_fails(const History *history, const Track *track)
{
    return history->threshold > 0 && (track->standing < history->threshold || track->is_lost);
}

bool history_check(const History *history, GError **error)
{
    const Track *worst = NULL;
    guint count = 0;
    for (guint i = 0; i < history->tracks->len; i++) {
        const Track *track = history->tracks->pdata[i];
        if (!history_fails(history, track))
            continue;
        count++;
        worst = worst && worst->standing <= track->standing ? worst : track;
    }
    if (!worst)
        return true;
    g_autofree char *key = text_printable(worst->example->key);
    return error_set(error, STATUS_THRESHOLD, "%u figure%s the threshold of %g: %s %s", count,
                     count == 1 ? " misses" : "s miss", history->threshold, key,
                     worst->is_lost ? text_of("has no usable value in the last %d runs", LASTING_RUNS).text
                                    : text_of("is at %.3f of its best level", worst->standing).text);
}

static Text day_of(const History *history, guint run)
{
    return machine_time_text(run < history->times->len ? g_array_index(history->times, double, run) : NAN,
                             "%F");
}

Text history_date(const History *history, guint run)
{
    Text day = day_of(history, run);
    bool is_shared = g_str_equal(day.text, day_of(history, run + 1).text) ||
                     (run > 0 && g_str_equal(day.text, day_of(history, run - 1).text));
    return is_shared ? machine_time_text(g_array_index(history->times, double, run), "%F %R") : day;
}

Text track_name(const Track *track)
{
    Text node = key_qualifier(track->example->key, "node");
    return text_of("%s%s%s", figure_name(track->example).text, node.text[0] ? " of " : "", node.text);
}
