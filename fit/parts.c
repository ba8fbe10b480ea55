/* Cuts a run into halves and quarters, fits each, and judges the whole by how they differ. */
#include "fit/parts.h"

#include <math.h>
#include <stdio.h>

enum { HALVES = 2, QUARTERS = 4, PARTS = HALVES + QUARTERS };

static void copy_timings(Series *copy, const Series *series, guint position, guint count)
{
    guint visits = series_visits(series);
    /* A lone visit is cut into its timings. */
    bool by_visit = visits > 1;
    guint units = by_visit ? visits : series->timings->len, first = position * units / count;
    guint end = MAX(first + 1, (position + 1) * units / count);
    for (guint i = 0, unit = 0; i < series->timings->len; i++) {
        const Timing *timing = &g_array_index(series->timings, Timing, i);
        unit += i > 0 && (!by_visit || timing->visit == 0 || timing->visit != timing[-1].visit);
        if (unit >= first && unit < end)
            g_array_append_val(copy->timings, *timing);
    }
}

static GPtrArray *cut(const SeriesList *series, int part)
{
    GPtrArray *copies = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    for (guint i = 0; i < series->len; i++) {
        Series *copy = series_copy(series->pdata[i]);
        g_ptr_array_add(copies, copy);
        copy_timings(copy, series->pdata[i], (guint)(part < HALVES ? part : part - HALVES),
                     part < HALVES ? HALVES : QUARTERS);
    }
    return copies;
}

static void give_ranges(Machine *whole, guint first, Machine *const parts[PARTS])
{
    for (guint i = first; i < whole->figures->len; i++) {
        Figure *figure = whole->figures->pdata[i];
        if (getenv("PARTS")) {
            fprintf(stderr, "PART %s %g %d %g %g", figure->key, figure->value, figure->verdict,
                    figure->spread, figure->per_cycle);
            for (int p = 0; p < PARTS; p++)
                fprintf(stderr, " %g", machine_value(parts[p], key_of("%s", figure->key)));
            fprintf(stderr, "\n");
        }
        if (figure->verdict == VERDICT_NONE)
            continue;
        for (int p = 0; p < HALVES; p++)
            figure_widen(figure, machine_value(parts[p], key_of("%s", figure->key)),
                         "parts of the run differ by more than 10%");
        figure_widen(figure, figure->value * 0.95, NULL);
        figure_widen(figure, figure->value * 1.05, NULL);
    }
}

void fit_with_ranges(Machine *machine, const SeriesList *series, PartFit *fit)
{
    guint first = machine->figures->len;
    Machine *parts[PARTS];
    for (int part = 0; part < PARTS; part++) {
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
