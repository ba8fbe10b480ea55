/* Cuts a run into quarters, fits each, and judges the whole by how they differ. */
#include "fit/parts.h"

#include <math.h>

#include "base/statistics.h"
#include "fit/audit.h"
#include "fit/ceiling.h"

enum { PARTS = 4 };
/* Runs differ in ways that the parts of one run share, such as their pages and their neighbours. Where the
 * parts of most figures of a kind differ, runs do so too, and by more. The factor and the least reach are
 * what made ranges true on shared virtual machines. */
#define HOST_FACTOR 2.0
#define LEAST_REACH 0.05
#define PARTS_DISAGREE "the parts of the run disagree"
/* A part may give 0 where the whole does not. */
#define MOST_DISTANCE 3.0
/* Two states lie this far apart, and the parts within one lie this much closer. */
#define STATE_GAP 0.2
#define STATE_CONTRAST 2.5

static void copy_timings(Series *copy, const Series *series, guint position)
{
    guint visits = series_visits(series);
    /* A lone visit is cut into its timings. */
    bool by_visit = visits > 1;
    guint units = by_visit ? visits : series->timings->len, first = position * units / PARTS;
    guint end = MAX(first + 1, (position + 1) * units / PARTS);
    for (guint i = 0, unit = 0; i < series->timings->len; i++) {
        const Timing *timing = &g_array_index(series->timings, Timing, i);
        unit += i > 0 && (!by_visit || timing->visit == 0 || timing->visit != timing[-1].visit);
        if (unit >= first && unit < end)
            g_array_append_val(copy->timings, *timing);
    }
}

static GPtrArray *cut(const SeriesList *series, guint part)
{
    GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    for (guint i = 0; i < series->len; i++) {
        Series *copy = series_copy(series->pdata[i]);
        g_ptr_array_add(copies, copy);
        copy_timings(copy, series->pdata[i], part);
    }
    return copies;
}

/* Sorted, and without the parts that give no value. */
static GArray *part_values(const Figure *figure, Machine *const parts[PARTS])
{
    GArray *values = numbers_new();
    for (int part = 0; part < PARTS; part++) {
        double value = machine_value(parts[part], key_of("%s", figure->key));
        if (!isnan(value))
            numbers_add(values, value);
    }
    numbers_sort(values);
    return values;
}

/* A clock or a rate of arithmetic has a hard limit, which every quiet moment reaches. One part without such a
 * moment says little about a whole run, and runs agree as well as parts do. */
static bool has_hard_limit(const Figure *figure)
{
    return figure->unit == UNIT_FLOPS_PER_SECOND || figure->unit == UNIT_HERTZ;
}

/* How far the furthest part lies from the figure, as the logarithm of their ratio. */
static double distance(const Figure *figure, const GArray *values)
{
    double furthest = 0, next = 0;
    for (guint i = 0; figure->value > 0 && i < values->len; i++) {
        double own = fabs(log(g_array_index(values, double, i) / figure->value));
        next = fmax(next, fmin(furthest, own));
        furthest = fmax(furthest, own);
    }
    return fmin(has_hard_limit(figure) && values->len == PARTS ? next : furthest, MOST_DISTANCE);
}

static bool is_judged(const Figure *figure)
{
    return figure->verdict != VERDICT_NONE && isfinite(figure->value);
}

static Text kind_of(const Figure *figure)
{
    return text_of("%s %d", key_word(figure->key, 0).text, (int)figure->unit);
}

/* The distances of the figures that each device has in each unit. */
static GHashTable *distances_by_kind(const Machine *whole, guint first, Machine *const parts[PARTS])
{
    GHashTable *kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = first; i < whole->figures->len; i++) {
        const Figure *figure = whole->figures->pdata[i];
        Text kind = kind_of(figure);
        if (!g_hash_table_contains(kinds, kind.text))
            g_hash_table_insert(kinds, g_strdup(kind.text), numbers_new());
        g_autoptr(GArray) values = part_values(figure, parts);
        if (is_judged(figure) && !figure_is(figure, KEY_UNRANKED))
            numbers_add(g_hash_table_lookup(kinds, kind.text), distance(figure, values));
    }
    return kinds;
}

static void find_states(Machine *whole, const Figure *figure, const GArray *values)
{
    const double *at = &g_array_index(values, double, 0);
    for (guint i = 1; values->len == PARTS && at[0] > 0 && i < PARTS; i++) {
        double gap = log(at[i] / at[i - 1]),
               within = fmax(log(at[i - 1] / at[0]), log(at[PARTS - 1] / at[i]));
        if ((i > 1 || !has_hard_limit(figure)) && gap > STATE_GAP && gap > STATE_CONTRAST * within)
            audit_add_states(whole, figure, ANY_KERNEL, (at[0] + at[i - 1]) / 2, (at[i] + at[PARTS - 1]) / 2);
    }
}

static void give_range(Figure *figure, const GArray *values, double host)
{
    double own = distance(figure, values);
    const char *reason =
        own >= host ? PARTS_DISAGREE : "the parts of the run disagree on most figures of this kind";
    /* A count or a share that is at its end has no small errors. */
    bool is_exact = figure->unit == UNIT_COUNT || figure->value == 0 ||
                    (figure->unit == UNIT_RATIO && figure->value == 1);
    double reach = is_exact ? 0 : hypot(own, host);
    figure_widen(figure, figure->value * exp(-reach), reason);
    figure_widen(figure, figure->value * exp(reach), reason);
    for (guint i = 0; is_exact && i < values->len; i++)
        figure_widen(figure, g_array_index(values, double, i), PARTS_DISAGREE);
}

static void give_ranges(Machine *whole, guint first, Machine *const parts[PARTS])
{
    g_autoptr(GHashTable) kinds = distances_by_kind(whole, first, parts);
    for (guint i = first; i < whole->figures->len; i++) {
        Figure *figure = whole->figures->pdata[i];
        if (!is_judged(figure))
            continue;
        g_autoptr(GArray) values = part_values(figure, parts);
        double host = numbers_median(g_hash_table_lookup(kinds, kind_of(figure).text));
        give_range(figure, values, fmax(LEAST_REACH, (has_hard_limit(figure) ? 1 : HOST_FACTOR) * host));
        if (figure_is(figure, KEY_HEADLINE) && !key_qualifiers(figure->key)[0])
            find_states(whole, figure, values);
        /* This brings a matrix's cell up to date. */
        machine_add(whole, key_of("%s", figure->key), *figure);
    }
}

void fit_with_ranges(Machine *machine, const SeriesList *series, PartFit *fit)
{
    guint first = machine->figures->len;
    Machine *parts[PARTS];
    for (guint part = 0; part < PARTS; part++) {
        g_autoptr(GPtrArray) own = cut(series, part);
        parts[part] = machine_new(machine->name, machine->vocabulary);
        facts_set_all(parts[part]->hardware, machine->hardware);
        fit(parts[part], own);
    }
    fit(machine, series);
    give_ranges(machine, first, parts);
    for (int part = 0; part < PARTS; part++)
        machine_free(parts[part]);
}

static void fit_time(Machine *machine, const SeriesList *series)
{
    machine_add(machine, key_of("time"), ceiling_of_list(machine, series, MEASURE_LATENCY));
}

Figure time_with_range(Machine *machine, Series *series)
{
    g_autoptr(Machine) own = machine_new(machine->name, machine->vocabulary);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, series);
    fit_with_ranges(own, list, fit_time);
    Figure figure = *(const Figure *)own->figures->pdata[0];
    figure.key = figure.kernel = NULL;
    figure.isa = series->isa;
    figure.reason = figure.reason ? machine_text(machine, "%s", figure.reason) : NULL;
    return figure;
}
