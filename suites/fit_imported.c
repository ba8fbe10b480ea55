/* Passes imported series through the same fits as a run's. */
#include "suites/fit_imported.h"

#include <string.h>

#include "common/records.h"
#include "fit/audit.h"
#include "fit/levels.h"
#include "fit/parts.h"
#include "suites/suites.h"

static Key thread_count(const Series *series)
{
    return key_of("%d", series->threads);
}

/* The two sets are named by position, each in its own way, so they cannot be mixed. */
static void remove_stated_levels(Machine *machine, const char *device)
{
    for (guint i = machine->figures->len; i-- > 0;) {
        Figure *figure = machine->figures->pdata[i];
        if (figure_is(figure, KEY_LEVEL) && !strstr(figure->key, "_spec") &&
            g_str_equal(key_word(figure->key, 0).text, device)) {
            machine_remove(machine, figure);
            machine_note(
                machine,
                "The levels of %s are fitted from the sweep, in place of those that the other file lists.",
                device);
        }
    }
}

/* The sweep on the most threads gets the bare keys. */
static void fit_device(Machine *machine, const SeriesList *list)
{
    const char *device = ((const Series *)list->pdata[0])->device;
    int most_threads = 0;
    for (guint i = 0; i < list->len; i++)
        most_threads = MAX(most_threads, ((const Series *)list->pdata[i])->threads);
    remove_stated_levels(machine, device);
    g_autoptr(GPtrArray) sweeps = series_group(list, thread_count);
    for (guint i = 0; i < sweeps->len; i++) {
        const SeriesList *sweep = sweeps->pdata[i];
        int threads = ((const Series *)sweep->pdata[0])->threads;
        CrewCaches crew = {
            .device = device, .group = "", .threads = threads, .is_whole = threads == most_threads};
        for (guint k = 0; k < sweep->len; k++)
            ((Series *)sweep->pdata[k])->crew = &crew;
        fit_with_ranges(machine, sweep, fit_levels);
        for (guint k = 0; k < sweep->len; k++)
            ((Series *)sweep->pdata[k])->crew = NULL;
    }
    if (most_threads > 0)
        facts_set_number(machine->hardware, key_of("%s.threads", device).text, most_threads);
    g_autoptr(GPtrArray) computing = machine_devices(machine, KEY_CEILING);
    if (!g_ptr_array_find_with_equal_func(computing, device, g_str_equal, NULL))
        machine_note(
            machine,
            "A sweep gives no compute ceiling. For a roofline, import ERT's roofline.json with it, or "
            "give --set %s.fp64.peak=VALUE.",
            device);
}

static bool is_stream_rate(const Figure *figure)
{
    return figure->kernel &&
           (g_str_equal(figure->kernel, "STREAM") || g_str_equal(figure->kernel, "BabelStream")) &&
           !key_qualifiers(figure->key)[0];
}

/* The classic roofline: where no file gives a device's DRAM roof, its best STREAM kernel stands in. */
static void add_stream_roofs(Machine *machine)
{
    guint count = machine->figures->len;
    for (guint i = 0; i < count; i++) {
        Figure rate = *(const Figure *)machine->figures->pdata[i];
        Key key = key_of("%s.dram.bandwidth", key_word(rate.key, 0).text);
        const Figure *roof = machine_figure(machine, key);
        if (!is_stream_rate(&rate) || (roof && (!is_stream_rate(roof) || roof->value >= rate.value)))
            continue;
        rate.label = "DRAM (STREAM)";
        rate.reason =
            rate.reason ? rate.reason : "the best STREAM kernel; a loop that only reads may exceed it";
        machine_add(machine, key, rate);
    }
}

static bool has_size(const Curve *times, double bytes)
{
    for (guint i = 0; times && i < times->points->len; i++)
        if (curve_point(times, i).x == bytes)
            return true;
    return false;
}

/* The MPI suite times some collectives on 8 bytes and all ranks. Where an import has done the same, its time
 * goes under that key too, so that compare finds it. */
static void add_collective_times(Machine *machine, const char *scope)
{
    guint count = machine->figures->len;
    for (guint i = 0; i < count; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text name = key_word(figure->key, 2);
        Key key = key_of("mpi.%s.time", name.text), stem = key_of("mpi.%s.%s", scope, name.text);
        if (g_str_equal(figure->key, key_of("%s.latency", stem.text).text) && figure->ranks > 0 &&
            vocabulary_find(machine->vocabulary, key.text).row &&
            (g_str_equal(name.text, "barrier") ||
             has_size(machine_curve(machine, key_of("%s.time", stem.text)), 8)))
            machine_add(machine, key, *figure);
    }
}

static void state_threads(Machine *machine)
{
    const Figure *roof = machine_figure(machine, key_of("cpu.dram.bandwidth"));
    if (roof && is_stream_rate(roof) && roof->threads > 0 && !facts_text(machine->hardware, "cpu.threads"))
        facts_set_number(machine->hardware, "cpu.threads", roof->threads);
}

void fit_imported(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) sweeps = series_select(series, (Series){.test = TEST_BANDWIDTH});
    g_autoptr(GPtrArray) devices = series_group(sweeps, series_device_name);
    for (guint i = 0; i < devices->len; i++)
        fit_device(machine, devices->pdata[i]);
    for (const Suite *const *suite = suites; *suite; suite++) {
        g_autoptr(GPtrArray) own = series_select(series, (Series){.suite = (*suite)->name});
        if ((*suite)->flags & SUITE_FITS_IMPORTS)
            fit_with_ranges(machine, own, (*suite)->fit);
    }
    add_stream_roofs(machine);
    state_threads(machine);
    add_collective_times(machine, SCOPE_WITHIN);
    add_collective_times(machine, SCOPE_BETWEEN);
    audit_levels(machine, 0);
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (figure->source == SOURCE_MEASURED)
            figure->source = SOURCE_IMPORTED;
        /* One timing per size says nothing of the spread. */
        if (figure->spread == 0)
            figure->median = 0;
    }
}
