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
