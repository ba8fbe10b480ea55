/* The list of suites. */
#include "suites/suites.h"

#include "plots/chart.h"

#define SUITES(ROW) ROW(roofs) ROW(memory) ROW(mpi) ROW(gpu)

#define DECLARE(name) extern const Suite name##_suite;
#define ADDRESS(name) &name##_suite,
SUITES(DECLARE)
const Suite *const suites[] = {SUITES(ADDRESS) NULL};

const Suite *suite_find(const char *name)
{
    const Suite *const *suite = suites;
    while (*suite && g_ascii_strcasecmp((*suite)->name, name) != 0)
        suite++;
    return *suite;
}

const KeyTable *suites_vocabulary(int position, const char **suite)
{
    if (!suites[position])
        return NULL;
    *suite = suites[position]->name;
    return suites[position]->keys;
}

Summary *summary_of(const Machine *machine)
{
    Summary *summary = summary_begin(machine);
    for (const Suite *const *suite = suites; *suite; suite++)
        (*suite)->summarize(summary);
    summary_end(summary);
    return summary;
}

void suites_print_summary(const Machine *machine, FILE *out)
{
    g_autoptr(Summary) summary = summary_of(machine);
    summary_print(summary, out);
}

GPtrArray *charts_of(const Machine *machine)
{
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (const Suite *const *suite = suites; *suite; suite++)
        (*suite)->draw(machine, charts);
    return charts;
}
