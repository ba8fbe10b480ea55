/* The list of suites. */
#include "suites/suites.h"

#include "plots/chart.h"
#include "plots/headline.h"
#include "suites/imported.h"

#define SUITES(ROW) ROW(roofs) ROW(memory) ROW(cores) ROW(openmp) ROW(libraries) ROW(files) ROW(mpi) ROW(gpu)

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
    int count = G_N_ELEMENTS(suites) - 1;
    if (position > count)
        return NULL;
    *suite = position < count ? suites[position]->name : "import";
    return position < count ? suites[position]->keys : &imported_keys;
}

Summary *summary_of(const Machine *machine)
{
    Summary *summary = summary_begin(machine);
    for (const Suite *const *suite = suites; *suite; suite++)
        (*suite)->summarize(summary);
    imported_summarize(summary);
    summary_end(summary);
    return summary;
}

Summary *headline_of(const Machine *machine)
{
    Summary *summary = summary_begin(machine);
    Table *table = headline_add(summary);
    for (const Suite *const *suite = suites; *suite; suite++)
        if ((*suite)->remark)
            (*suite)->remark(machine, table);
    summary_end(summary);
    return summary;
}

void suites_print_summary(const Machine *machine, FILE *out)
{
    g_autoptr(Summary) headline = headline_of(machine);
    bool has_figures = headline->tables->len > (headline->warnings ? 2 : 1);
    g_autoptr(Summary) whole = has_figures ? NULL : summary_of(machine);
    if (has_figures)
        headline_shorten(headline);
    summary_print(has_figures ? headline : whole, out);
}

GPtrArray *charts_of(const Machine *machine)
{
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    for (const Suite *const *suite = suites; *suite; suite++)
        (*suite)->draw(machine, charts);
    imported_draw(machine, charts);
    for (guint i = 0; i < charts->len; i++)
        doubts_add_run(((Chart *)charts->pdata[i])->doubts, machine);
    return charts;
}
