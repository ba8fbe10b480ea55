/* Holds the nodes without a GPU's figure against the others with their processor and build. */
#include "analysis/fleet/absences.h"

#include <math.h>

/* As for any missing figure. */
#define EXPECTED_SHARE 0.75
/* As for cores and memory, this many alike were more likely bought so. */
enum { LEAST_NODES_WITHOUT = 3 };

/* From the name of each node that has a GPU's figure to the first distribution with one. */
static GHashTable *nodes_with_gpu(const Fleet *fleet)
{
    GHashTable *nodes = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < fleet->groups->len; i++) {
        const NodeGroup *group = fleet->groups->pdata[i];
        Distribution *first = group->distributions->pdata[0];
        for (guint k = 0; g_str_has_prefix(first->key, "gpu") && k < group->members->len; k++)
            g_hash_table_insert(nodes, ((Member *)group->members->pdata[k])->name, first);
    }
    return nodes;
}

static void add_group(const NodeGroup *group, GHashTable *with_gpu, GArray *absences, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) without = g_ptr_array_new();
    const Distribution *usual = NULL;
    guint with = 0;
    for (guint i = 0; i < group->members->len; i++) {
        Member *member = group->members->pdata[i];
        const Distribution *own = g_hash_table_lookup(with_gpu, member->name);
        with += own != NULL;
        usual = own && (!usual || own->usable > usual->usable) ? own : usual;
        /* A job measures the GPUs of only one of its nodes. */
        if (!own && !member->is_in_job)
            g_ptr_array_add(without, member);
    }
    if (with < 2 || with < EXPECTED_SHARE * (with + without->len - 1))
        return;
    guint before = absences->len;
    for (guint i = 0; i < without->len; i++) {
        const Member *member = without->pdata[i];
        Score score = {usual, member, NULL, NAN, STANDING_MISSING};
        if (without->len < LEAST_NODES_WITHOUT || facts_text(member->run->hardware, "gpu0.model"))
            g_array_append_val(absences, score);
    }
    if (absences->len == before && without->len > 0)
        g_ptr_array_add(
            warnings, g_strdup_printf("%u nodes, such as %s, have no GPU, where %u like them have one. They "
                                      "are taken as built so; with --key 'gpu*' they fail --fail-below.",
                                      without->len, ((const Member *)without->pdata[0])->name, with));
}

GArray *absences_find(const Fleet *fleet, GPtrArray *warnings)
{
    GArray *absences = g_array_new(FALSE, FALSE, sizeof(Score));
    g_autoptr(GHashTable) with_gpu = nodes_with_gpu(fleet);
    for (guint i = 0; i < fleet->groups->len; i++)
        add_group(fleet->groups->pdata[i], with_gpu, absences, warnings);
    return absences;
}
