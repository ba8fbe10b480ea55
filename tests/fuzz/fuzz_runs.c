/* Fuzzes the reader that skips curves, and the fleet and the history that are made of its machines. */
#include <math.h>

#include "analysis/fleet/acceptance.h"
#include "analysis/fleet/chart_fleet.h"
#include "analysis/history/history.h"
#include "model/machine_file.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_RUNS = 12 };

static void use_as_fleet(const GPtrArray *runs, char *const *patterns, const GPtrArray *warnings)
{
    g_autoptr(Fleet) fleet = fleet_new((const Machine *const *)runs->pdata, runs->len, patterns);
    g_autoptr(Acceptance) acceptance = acceptance_new(fleet, 0.9, warnings);
    guint left_out = 0;
    g_ptr_array_unref(acceptance_tables(acceptance));
    g_ptr_array_unref(charts_of_fleet(fleet, &left_out));
    json_decref(acceptance_to_json(acceptance));
    acceptance_check(acceptance, NULL);
}

static void use_as_history(GPtrArray *runs, char *const *patterns, const GPtrArray *warnings)
{
    for (guint i = runs->len; i-- > 0;)
        if (isnan(machine_time(runs->pdata[i])))
            g_ptr_array_remove_index(runs, i);
    g_autoptr(History) history = runs->len ? history_new(runs, patterns, 0.9, warnings) : NULL;
    if (!history || history->tracks->len == 0)
        return;
    guint left_out = 0;
    g_ptr_array_unref(history_tables(history));
    chart_free(history_chart(history, &left_out));
    json_decref(history_to_json(history));
    history_check(history, NULL);
}

/* Each line is a run. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", MOST_RUNS);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free),
                         warnings = g_ptr_array_new();
    for (char **line = lines; *line; line++) {
        Machine *machine = machine_parse_figures(*line, suites_vocabulary, NULL);
        if (machine)
            g_ptr_array_add(runs, machine);
    }
    char all[] = "*", *const patterns[] = {all, NULL};
    use_as_fleet(runs, size % 2 ? patterns : NULL, warnings);
    use_as_history(runs, size % 2 ? patterns : NULL, warnings);
    return 0;
}
