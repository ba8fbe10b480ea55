/* A burst is cut into slices of equal time, as many as its samples can fill. */
#include "analysis/phases/fold.h"

#include "analysis/symbols/symbols.h"

enum { LEAST_SAMPLES = 10, SAMPLES_PER_SLICE = 10 };

static void function_free(FoldedFunction *function)
{
    g_free(function->name);
    g_free(function);
}

void fold_free(Fold *fold)
{
    if (!fold)
        return;
    g_ptr_array_unref(fold->functions);
    g_array_unref(fold->stretches);
    g_free(fold);
}

static Text name_of(Symbols *symbols, const KeptSample *sample)
{
    if (!sample->module)
        return text_of("unknown code");
    FunctionSymbol symbol = symbols_function(symbols, sample->module, sample->address);
    g_autofree char *file = g_path_get_basename(sample->module);
    g_autofree char *name = text_printable(symbol.name ? symbol.name : file);
    return symbol.name || !symbol.start ? text_of("%s", name)
                                        : text_of("%s+0x%" G_GINT64_MODIFIER "x", name, symbol.start);
}

static int by_address(const void *a, const void *b)
{
    const KeptSample *first = a, *second = b;
    if (first->module != second->module)
        return g_strcmp0(first->module, second->module);
    return (first->address > second->address) - (first->address < second->address);
}

static int most_samples_first(const void *a, const void *b)
{
    const FoldedFunction *first = *(FoldedFunction *const *)a, *second = *(FoldedFunction *const *)b;
    if (first->samples != second->samples)
        return first->samples < second->samples ? 1 : -1;
    return g_strcmp0(first->name, second->name);
}

static FoldedFunction *function_named(Fold *fold, GHashTable *by_name, const char *name)
{
    FoldedFunction *function = g_hash_table_lookup(by_name, name);
    if (function)
        return function;
    function = g_new0(FoldedFunction, 1);
    function->name = g_strdup(name);
    g_ptr_array_add(fold->functions, function);
    g_hash_table_insert(by_name, function->name, function);
    return function;
}

static void count_samples(Fold *fold, GArray *samples, Symbols *symbols)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_array_sort(samples, by_address);
    FoldedFunction *function = NULL;
    for (guint i = 0; i < samples->len; i++) {
        const KeptSample *sample = &g_array_index(samples, KeptSample, i);
        if (!function || by_address(sample - 1, sample) != 0)
            function = function_named(fold, by_name, name_of(symbols, sample).text);
        int slice = MIN((int)(sample->time * fold->slices), fold->slices - 1);
        function->samples++;
        function->in_slice[slice]++;
        fold->in_slice[slice]++;
    }
    g_ptr_array_sort(fold->functions, most_samples_first);
}

/* A function keeps the lead until another is clearly ahead, or two that take turns would give a row a slice.
 */
static const FoldedFunction *leader_of(const Fold *fold, int slice, const FoldedFunction *before)
{
    const FoldedFunction *leader = fold->functions->pdata[0];
    for (guint i = 1; i < fold->functions->len; i++) {
        const FoldedFunction *function = fold->functions->pdata[i];
        leader = function->in_slice[slice] > leader->in_slice[slice] ? function : leader;
    }
    if (!before)
        return leader;
    double ahead = leader->in_slice[slice] - before->in_slice[slice];
    bool is_clear = ahead * ahead > 4 * (leader->in_slice[slice] + before->in_slice[slice]);
    return is_clear ? leader : before;
}

static void find_stretches(Fold *fold)
{
    const FoldedFunction *leader = NULL;
    for (int from = 0, to = 0; from < fold->slices; from = to) {
        leader = leader_of(fold, from, leader);
        double own = 0, all = 0;
        for (; to < fold->slices && (to == from || leader_of(fold, to, leader) == leader); to++) {
            own += leader->in_slice[to];
            all += fold->in_slice[to];
        }
        Stretch stretch = {(double)from / fold->slices, (double)to / fold->slices, leader,
                           all > 0 ? own / all : 0};
        g_array_append_val(fold->stretches, stretch);
    }
}

static int slices_for(guint samples)
{
    static const int counts[] = {MOST_SLICES, 20, 10, 5, 4, 2};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (samples >= (guint)counts[i] * SAMPLES_PER_SLICE)
            return counts[i];
    return 1;
}

void fold_samples(const PhaseCollector *collector, int census, const Clusters *clusters,
                  Fold *folds[MOST_PHASES])
{
    g_autoptr(Symbols) symbols = symbols_new();
    for (int phase = 0; phase < clusters->count; phase++) {
        g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(KeptSample));
        for (guint i = 0; i < collector->folded->len; i++) {
            KeptSample sample = g_array_index(collector->folded, KeptSample, i);
            if (sample.cells[census] >= 0 && clusters->phase_of_cell[sample.cells[census]] == phase)
                g_array_append_val(own, sample);
        }
        folds[phase] = own->len >= LEAST_SAMPLES ? g_new(Fold, 1) : NULL;
        if (!folds[phase])
            continue;
        *folds[phase] = (Fold){.samples = own->len,
                               .slices = slices_for(own->len),
                               .functions = g_ptr_array_new_with_free_func((GDestroyNotify)function_free),
                               .stretches = g_array_new(FALSE, FALSE, sizeof(Stretch))};
        count_samples(folds[phase], own, symbols);
        find_stretches(folds[phase]);
    }
}
