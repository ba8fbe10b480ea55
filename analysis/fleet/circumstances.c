/* Collects runs' circumstances, and tells how two sets differ. */
#include "analysis/fleet/circumstances.h"

#include <math.h>

#include "fit/nodes.h"

/* The kernel keeps a slightly different part of the memory at each boot. */
#define SAME_MEMORY 0.01
enum { MOST_NAMED = 8 };

static const struct {
    const char *pattern, *words;
} plain_words[] = {
    {"cpu.os_release", "kernel release"},
    {"*.compiler", "compiler"},
    {"mpi.library", "MPI"},
    {"rafter", "Rafter"},
    {"cpu.model", "processor"},
    {"cpu.dram.size", "memory"},
    {"gpu*.driver_version", "GPU driver"},
};

static void copy_fact(Facts *facts, const char *key, const Fact *fact)
{
    if (isnan(fact->number))
        facts_set_text(facts, key, fact->text);
    else
        facts_set_number(facts, key, fact->number);
}

Facts *circumstances_of(const Machine *run, const char *node)
{
    Facts *facts = facts_new();
    nodes_give_hardware(facts, run, node ? node : "");
    for (guint i = 0; i < run->provenance->len; i++) {
        const Fact *fact = run->provenance->pdata[i];
        if (g_str_equal(fact->key, "rafter") || g_str_has_suffix(fact->key, ".compiler"))
            copy_fact(facts, fact->key, fact);
    }
    facts_set_all(facts, run->settings);
    return facts;
}

static guint count_use(GHashTable *uses, char *name)
{
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, name)) + 1;
    g_hash_table_replace(uses, name, GUINT_TO_POINTER(count));
    return count;
}

Facts *circumstances_usual(const GPtrArray *sets)
{
    Facts *usual = facts_new();
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          leads = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sets->len; i++)
        for (guint k = 0; k < ((const Facts *)sets->pdata[i])->len; k++) {
            const Fact *fact = ((const Facts *)sets->pdata[i])->pdata[k];
            guint count = count_use(uses, g_strconcat(fact->key, "\n", fact->text, NULL));
            count_use(uses, g_strdup(fact->key));
            if (count > GPOINTER_TO_UINT(g_hash_table_lookup(leads, fact->key))) {
                g_hash_table_insert(leads, fact->key, GUINT_TO_POINTER(count));
                copy_fact(usual, fact->key, fact);
            }
        }
    for (guint i = usual->len; i-- > 0;)
        if (2 * GPOINTER_TO_UINT(g_hash_table_lookup(uses, ((const Fact *)usual->pdata[i])->key)) <=
            sets->len)
            g_ptr_array_remove_index(usual, i);
    return usual;
}

static void alteration_clear(void *data)
{
    Alteration *alteration = data;
    g_free(alteration->key);
    g_free(alteration->before);
    g_free(alteration->after);
}

/* Most facts come and go with the suites that ran and with Rafter's release. A device or a quota does not. */
static bool counts_alone(const char *key)
{
    return g_pattern_match_simple("gpu*.model", key) || g_str_equal(key, "cpu.quota");
}

static void compare_fact(GArray *alterations, const char *key, const Facts *before, const Facts *after)
{
    const char *old = facts_text(before, key), *new = facts_text(after, key);
    if (g_strcmp0(old, new) == 0 || (!(old && new) && !counts_alone(key)))
        return;
    if (g_str_has_suffix(key, ".dram.size") &&
        fabs(facts_number(after, key) / facts_number(before, key) - 1) < SAME_MEMORY)
        return;
    Alteration alteration = {g_strdup(key), g_strdup(old), g_strdup(new)};
    g_array_append_val(alterations, alteration);
}

GArray *circumstances_compare(const Facts *before, const Facts *after)
{
    GArray *alterations = g_array_new(FALSE, FALSE, sizeof(Alteration));
    g_array_set_clear_func(alterations, alteration_clear);
    for (guint i = 0; i < before->len; i++)
        compare_fact(alterations, ((const Fact *)before->pdata[i])->key, before, after);
    for (guint i = 0; i < after->len; i++)
        if (!facts_text(before, ((const Fact *)after->pdata[i])->key))
            compare_fact(alterations, ((const Fact *)after->pdata[i])->key, before, after);
    return alterations;
}

static const char *words_for(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(plain_words); i++)
        if (g_pattern_match_simple(plain_words[i].pattern, key))
            return plain_words[i].words;
    return key;
}

static Text value_text(const char *key, const char *value)
{
    double bytes = value && g_str_has_suffix(key, ".size") ? g_ascii_strtod(value, NULL) : 0;
    return text_of("%s", bytes > 0 ? quantity_text(bytes, UNIT_BYTES).text : value ? value : "none");
}

char *alterations_text(const GArray *alterations, const char *word)
{
    /* Each suite records its compiler, which is mostly one and the same. */
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < alterations->len; i++) {
        const Alteration *one = &g_array_index(alterations, Alteration, i);
        char *clause =
            g_strdup_printf("%s %s %s %s", words_for(one->key), value_text(one->key, one->before).text, word,
                            value_text(one->key, one->after).text);
        if (g_hash_table_add(seen, clause) && g_hash_table_size(seen) <= MOST_NAMED)
            g_string_append_printf(text, "%s%s", text->len ? "; " : "", clause);
    }
    if (g_hash_table_size(seen) > MOST_NAMED)
        g_string_append_printf(text, "; and %u more", g_hash_table_size(seen) - MOST_NAMED);
    return g_string_free(text, FALSE);
}

json_t *alterations_to_json(const GArray *alterations, const char *before, const char *after)
{
    json_t *array = json_array();
    for (guint i = 0; i < alterations->len; i++) {
        const Alteration *one = &g_array_index(alterations, Alteration, i);
        json_array_append_new(
            array, json_pack("{ss ss? ss?}", "key", one->key, before, one->before, after, one->after));
    }
    return array;
}
