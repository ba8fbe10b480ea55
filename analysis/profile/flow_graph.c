/* Cuts overlapping blocks into nodes, and joins them. */
#include "analysis/profile/flow_graph.h"

static void node_free(void *data)
{
    FlowNode *node = data;
    g_ptr_array_unref(node->successors);
    g_ptr_array_unref(node->predecessors);
    g_free(node);
}

static int by_address(const void *a, const void *b)
{
    uint64_t left = ((const Site *)a)->address, right = ((const Site *)b)->address;
    return (left > right) - (left < right);
}

static void join(FlowNode *from, FlowNode *to)
{
    from->may_leave |= !to;
    if (!to)
        return;
    g_ptr_array_add(from->successors, to);
    g_ptr_array_add(to->predecessors, from);
}

static void add_site(GPtrArray *nodes, const Site *site)
{
    FlowNode *last = nodes->len ? nodes->pdata[nodes->len - 1] : NULL;
    if (site->end) {
        if (last)
            last->end = MIN(last->end, site->address);
        last = g_new(FlowNode, 1);
        *last = (FlowNode){site->address, site->end, site->runs, .successors = g_ptr_array_new(),
                           .predecessors = g_ptr_array_new()};
        g_ptr_array_add(nodes, last);
    }
    if (!last || site->address >= last->end)
        return;
    last->time.cpu_seconds += site->cpu_seconds;
    last->time.fault_seconds += site->fault_seconds;
    last->time.samples += site->samples;
    if (site->work)
        work_add(&last->work, site->work);
}

/* Where a jump through a table went is not recorded, so it may have gone to whatever else has no way in. */
static void join_switches(const GPtrArray *nodes, const GPtrArray *switches)
{
    for (guint i = 1; i < nodes->len; i++)
        for (guint at = ((FlowNode *)nodes->pdata[i])->predecessors->len ? switches->len : 0;
             at < switches->len; at++)
            join(switches->pdata[at], nodes->pdata[i]);
}

GPtrArray *flow_graph_of(const Function *function)
{
    GPtrArray *nodes = g_ptr_array_new_with_free_func(node_free);
    g_autoptr(GList) sites = g_list_sort(g_hash_table_get_values(function->sites), by_address);
    g_autoptr(GHashTable) starts = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) switches = g_ptr_array_new();
    for (const GList *site = sites; site; site = site->next)
        add_site(nodes, site->data);
    for (guint i = 0; i < nodes->len; i++)
        g_hash_table_insert(starts, &((FlowNode *)nodes->pdata[i])->start, nodes->pdata[i]);
    for (guint i = 0; i < nodes->len; i++) {
        FlowNode *node = nodes->pdata[i];
        const Site *site = g_hash_table_lookup(function->sites, &node->start);
        bool is_cut = node->end < site->end;
        if (is_cut || site->ending == ENDING_GOES_ON)
            join(node, g_hash_table_lookup(starts, &node->end));
        if (!is_cut && site->jump)
            join(node, g_hash_table_lookup(starts, &site->jump));
        if (!is_cut && site->ending == ENDING_SWITCHES)
            g_ptr_array_add(switches, node);
    }
    join_switches(nodes, switches);
    return nodes;
}
