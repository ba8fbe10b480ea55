/* Groups threads by their stacks. */
#include "analysis/hang/diagnosis.h"

#include "analysis/hang/blame.h"

static Group *group_add(Diagnosis *diagnosis, NamedStack stack)
{
    Group *group = g_new(Group, 1);
    *group = (Group){g_ptr_array_new(), stack, ranks_new(), ranks_new(), false, false};
    g_ptr_array_add(diagnosis->groups, group);
    return group;
}

static void group_free(void *data)
{
    Group *group = data;
    g_ptr_array_unref(group->threads);
    g_ptr_array_unref(group->stack.lines);
    g_array_unref(group->ranks);
    g_array_unref(group->waits_for);
    g_free(group);
}

static void merge_stacks(Diagnosis *diagnosis)
{
    g_autoptr(GHashTable) by_stack = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < diagnosis->stacks->threads->len; i++) {
        ThreadStack *thread = diagnosis->stacks->threads->pdata[i];
        NamedStack stack = namer_name(diagnosis->namer, thread);
        g_string_printf(key, "%d %d %s", thread->origin.cause, thread->origin.code,
                        stack.call ? stack.call : "");
        for (guint line = 0; line < stack.lines->len; line++)
            g_string_append(g_string_append_c(key, '\n'), stack.lines->pdata[line]);
        Group *group = g_hash_table_lookup(by_stack, key->str);
        if (group)
            g_ptr_array_unref(stack.lines);
        else
            g_hash_table_insert(by_stack, g_strdup(key->str), group = group_add(diagnosis, stack));
        g_ptr_array_add(group->threads, thread);
        g_array_append_val(group->ranks, thread->origin.rank);
    }
    for (guint i = 0; i < diagnosis->groups->len; i++)
        ranks_sort(((Group *)diagnosis->groups->pdata[i])->ranks);
}

static void add_silent_ranks(Diagnosis *diagnosis)
{
    Group *group = NULL;
    for (int rank = 0; rank < diagnosis->stacks->ranks; rank++) {
        if (stacks_has_rank(diagnosis->stacks, rank))
            continue;
        group = group ? group : group_add(diagnosis, (NamedStack){g_ptr_array_new(), NULL});
        g_array_append_val(group->ranks, rank);
    }
}

static int group_order(const void *a, const void *b)
{
    const Group *left = *(Group *const *)a, *right = *(Group *const *)b;
    if (left->has_culprit != right->has_culprit)
        return right->has_culprit - left->has_culprit;
    if (left->ranks->len != right->ranks->len)
        return (int)right->ranks->len - (int)left->ranks->len;
    return rank_at(left->ranks, 0) - rank_at(right->ranks, 0);
}

Diagnosis *diagnosis_new(const Stacks *stacks, bool is_hang)
{
    Diagnosis *diagnosis = g_new(Diagnosis, 1);
    *diagnosis = (Diagnosis){.stacks = stacks,
                             .is_hang = is_hang,
                             .groups = g_ptr_array_new_with_free_func(group_free),
                             .culprits = ranks_new(),
                             .cycle = ranks_new(),
                             .namer = namer_new()};
    merge_stacks(diagnosis);
    if (is_hang)
        add_silent_ranks(diagnosis);
    /* The order in which the ranks answered must not decide between equals. */
    g_ptr_array_sort(diagnosis->groups, group_order);
    blame_assign(diagnosis);
    for (guint i = 0; i < diagnosis->groups->len; i++) {
        Group *group = diagnosis->groups->pdata[i];
        for (guint k = 0; k < group->ranks->len; k++)
            group->has_culprit |= ranks_have(diagnosis->culprits, rank_at(group->ranks, k));
    }
    g_ptr_array_sort(diagnosis->groups, group_order);
    return diagnosis;
}

void diagnosis_free(Diagnosis *diagnosis)
{
    g_ptr_array_unref(diagnosis->groups);
    g_array_unref(diagnosis->culprits);
    g_array_unref(diagnosis->cycle);
    namer_free(diagnosis->namer);
    g_free(diagnosis);
}
