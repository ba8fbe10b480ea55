/* Analyses the inputs one after the other, and then compares them. */
#include "analysis/messages/study.h"

#include "base/text.h"

enum { PRINTED_ROWS = 9 };

/* Traces of one tool often have the same name in different folders. */
static void tell_apart(const GPtrArray *analyses)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < analyses->len; i++)
        g_hash_table_add(names, ((Analysis *)analyses->pdata[i])->name);
    for (guint i = 0; i < analyses->len && g_hash_table_size(names) < analyses->len; i++) {
        Analysis *analysis = analyses->pdata[i];
        g_free(analysis->name);
        analysis->name = text_printable(analysis->path);
    }
}

static void track_phases(Study *study)
{
    guint count = study->analyses->len;
    g_autofree Phases **runs = g_new(Phases *, count);
    g_autofree const char **names = g_new(const char *, count);
    for (guint i = 0; i < count; i++) {
        runs[i] = ((Analysis *)study->analyses->pdata[i])->phases;
        names[i] = ((Analysis *)study->analyses->pdata[i])->name;
    }
    Table *table = phases_track(runs, names, count);
    if (table)
        g_ptr_array_add(study->tables, table);
}

Study *study_of(char *const *paths, StudyWishes wishes, GError **error)
{
    g_autoptr(Study) study = g_new(Study, 1);
    *study = (Study){g_ptr_array_new_with_free_func((GDestroyNotify)analysis_free), NULL,
                     g_ptr_array_new_with_free_func((GDestroyNotify)table_free)};
    for (char *const *path = paths; *path; path++) {
        Analysis *analysis = analysis_of(*path, wishes.each, error);
        if (!analysis)
            return NULL;
        g_ptr_array_add(study->analyses, analysis);
    }
    tell_apart(study->analyses);
    study->scaling = scaling_of(study->analyses, wishes.scaling, wishes.extrapolated_ranks);
    if (wishes.extrapolated_ranks && study->scaling->extrapolations->len == 0) {
        error_set(error, STATUS_BAD_INPUT,
                  "--extrapolate %u needs traces on two or more numbers of ranks, all below it",
                  wishes.extrapolated_ranks);
        return NULL;
    }
    scaling_add_tables(study->scaling, study->tables);
    track_phases(study);
    return g_steal_pointer(&study);
}

void study_free(Study *study)
{
    g_clear_pointer(&study->scaling, scaling_free);
    g_ptr_array_unref(study->analyses);
    g_ptr_array_unref(study->tables);
    g_free(study);
}

json_t *study_json(const Study *study)
{
    json_t *runs = json_array();
    for (guint i = 0; i < study->analyses->len; i++)
        json_array_append_new(runs, analysis_json(study->analyses->pdata[i]));
    return json_pack("{ss si so so}", "format", ANALYSIS_FORMAT, "version", ANALYSIS_VERSION, "runs", runs,
                     "scaling", scaling_json(study->scaling));
}

static void print_tables(const GPtrArray *tables, bool is_first, FILE *out)
{
    for (guint i = 0; i < tables->len; i++) {
        if (table_is_empty(tables->pdata[i]))
            continue;
        if (!is_first || i > 0)
            fputc('\n', out);
        table_print(tables->pdata[i], out);
    }
}

void study_print(const Study *study, FILE *out)
{
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    for (guint i = 0; i < study->analyses->len; i++)
        analysis_add_tables(study->analyses->pdata[i], PRINTED_ROWS, tables);
    print_tables(tables, true, out);
    print_tables(study->tables, false, out);
}

GPtrArray *study_charts(const Study *study)
{
    guint count = study->analyses->len;
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i <= count; i++)
        g_ptr_array_add(groups, g_ptr_array_new_with_free_func((GDestroyNotify)chart_free));
    for (guint i = 0; i < count; i++)
        analysis_add_charts(study->analyses->pdata[i], count > 1 ? text_of("run%u-", i + 1).text : "",
                            groups->pdata[i]);
    Chart *efficiency = scaling_chart(study->scaling, "efficiency");
    if (efficiency)
        g_ptr_array_add(groups->pdata[count], efficiency);
    return groups;
}
