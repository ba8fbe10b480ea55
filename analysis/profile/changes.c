/* Pairs functions by their names. */
#include "analysis/profile/changes.h"

#include <math.h>

#include "base/units.h"

#define LEAST_SHARE 0.01
/* The cache model sees one line in 64, so the ratio of fewer bytes is chance. */
#define LEAST_DRAM_BYTES 1e6
enum { NAME_CHARACTERS = 40 };

static const Side absent = {NAN, NAN, NAN, NAN, NAN, NULL};

static void change_clear(void *data)
{
    g_free(((FunctionChange *)data)->name);
}

static double dram_bytes(const StoredFunction *function)
{
    for (int i = 0; i < function->levels; i++)
        if (g_str_equal(function->at[i].name, "dram"))
            return mix_bytes(&function->at[i].mix, COUNTING_NAMED);
    return NAN;
}

static void side_add(Side *side, const StoredFunction *function)
{
    if (isnan(side->seconds))
        *side = (Side){0, 0, 0, 0, function->attainable_gain, function->bound_by};
    side->seconds += function->seconds;
    side->share += function->share;
    side->flops += function->flops;
    side->dram_bytes += dram_bytes(function);
}

static void add_profile(GArray *changes, GHashTable *positions, const StoredProfile *profile, bool is_b)
{
    for (guint i = 0; i < profile->functions->len; i++) {
        const StoredFunction *function = &g_array_index(profile->functions, StoredFunction, i);
        g_autofree char *stem = stored_function_stem(function);
        if (!g_hash_table_contains(positions, stem)) {
            FunctionChange change = {g_strdup(stem), absent, absent, NAN};
            g_hash_table_insert(positions, change.name, GUINT_TO_POINTER(changes->len));
            g_array_append_val(changes, change);
        }
        FunctionChange *change =
            &g_array_index(changes, FunctionChange, GPOINTER_TO_UINT(g_hash_table_lookup(positions, stem)));
        side_add(is_b ? &change->b : &change->a, function);
    }
}

static bool is_wanted(const FunctionChange *change, char *const *patterns)
{
    bool matches = !patterns;
    for (; patterns && *patterns; patterns++)
        matches |= g_pattern_match_simple(*patterns, change->name);
    return matches && fmax(change->a.share, change->b.share) >= LEAST_SHARE;
}

static int by_falling_difference(const void *a, const void *b)
{
    const FunctionChange *left = a, *right = b;
    double one = fabs(fmax(0, left->a.seconds) - fmax(0, left->b.seconds)),
           other = fabs(fmax(0, right->a.seconds) - fmax(0, right->b.seconds));
    return (one < other) - (one > other);
}

GArray *changes_between(const StoredProfile *a, const StoredProfile *b, char *const *patterns)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(FunctionChange));
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    g_array_set_clear_func(changes, change_clear);
    add_profile(changes, positions, a, false);
    add_profile(changes, positions, b, true);
    for (guint i = changes->len; i-- > 0;) {
        FunctionChange *change = &g_array_index(changes, FunctionChange, i);
        change->ratio =
            change->a.seconds > 0 && change->b.seconds > 0 ? change->a.seconds / change->b.seconds : NAN;
        if (!is_wanted(change, patterns))
            g_array_remove_index_fast(changes, i);
    }
    g_array_sort(changes, by_falling_difference);
    return changes;
}

static Text bound_text(const FunctionChange *change)
{
    Text a = change->a.bound_by ? roof_word_label(change->a.bound_by) : text_of("-"),
         b = change->b.bound_by ? roof_word_label(change->b.bound_by) : text_of("-");
    return g_str_equal(a.text, b.text) ? a : text_of("%s, then %s", a.text, b.text);
}

static double dram_ratio(const FunctionChange *change)
{
    return fmax(change->a.dram_bytes, change->b.dram_bytes) >= LEAST_DRAM_BYTES
               ? change->b.dram_bytes / change->a.dram_bytes
               : NAN;
}

Table *changes_table(const GArray *changes, const StoredProfile *a, const StoredProfile *b)
{
    Table *table =
        table_new("Comparison", "function|>A|>B|>speed-up|>flops B/A|>DRAM B/A|bound by|>gain left");
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++)
        g_ptr_array_add(all, g_array_index(changes, FunctionChange, i).name);
    g_auto(GStrv) names = short_names((const char *const *)all->pdata, all->len, NAME_CHARACTERS);
    for (guint i = 0; i < changes->len; i++) {
        const FunctionChange *change = &g_array_index(changes, FunctionChange, i);
        table_row(table, "%s", names[i]);
        table_cell(table, "%s", quantity_text(change->a.seconds, UNIT_SECONDS).text);
        table_cell(table, "%s", quantity_text(change->b.seconds, UNIT_SECONDS).text);
        table_cell(table, "%s", factor_text(change->ratio).text);
        table_cell(table, "%s", factor_text(change->b.flops / change->a.flops).text);
        table_cell(table, "%s", factor_text(dram_ratio(change)).text);
        table_cell(table, "%s", bound_text(change).text);
        table_cell(table, "%s", factor_text(change->b.attainable_gain).text);
    }
    table_sentence(table, "A is %s and B is %s.", text_of("%s", a->command).text,
                   text_of("%s", b->command).text);
    if (a->passes != b->passes)
        table_sentence(
            table,
            "They were made with different numbers of passes, so one's times may include the counting.");
    table_sentence(table, "The whole program took %s and then %s, a speed-up of %s.",
                   quantity_text(a->seconds, UNIT_SECONDS).text, quantity_text(b->seconds, UNIT_SECONDS).text,
                   factor_text(a->seconds / b->seconds).text);
    return table;
}

static json_t *json_of_side(Side side)
{
    if (isnan(side.seconds))
        return json_null();
    return json_pack("{so so so ss? so}", "seconds", json_of_number(side.seconds), "flops",
                     json_of_number(side.flops), "dram_bytes", json_of_number(side.dram_bytes), "bound_by",
                     side.bound_by, "attainable_gain", json_of_number(side.attainable_gain));
}

json_t *changes_json(const GArray *changes, const StoredProfile *a, const StoredProfile *b)
{
    json_t *functions = json_array();
    for (guint i = 0; i < changes->len; i++) {
        const FunctionChange *change = &g_array_index(changes, FunctionChange, i);
        json_array_append_new(functions, json_pack("{ss so so so}", "name", change->name, "a",
                                                   json_of_side(change->a), "b", json_of_side(change->b),
                                                   "ratio", json_of_number(change->ratio)));
    }
    return json_pack("{ss ss so so}", "a", a->command, "b", b->command, "ratio",
                     json_of_number(a->seconds / b->seconds), "functions", functions);
}
