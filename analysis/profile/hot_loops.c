/* A loop is a set of nodes that all lead to one another. Without its head, what is left of it holds the inner
 * loops.
 */
#include "analysis/profile/hot_loops.h"

#include "analysis/profile/flow_graph.h"

/* Of its function's time. */
#define LEAST_SHARE 0.1
enum { MOST_LOOPS = 64 };

/* Sets of nodes. */
static GHashTable *set_new(void)
{
    return g_hash_table_new(NULL, NULL);
}

/* What one step or more lead to, within a set. */
static GHashTable *reached_from(FlowNode *start, GHashTable *within, bool backwards)
{
    GHashTable *reached = set_new();
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (g_ptr_array_add(open, start); open->len > 0;) {
        const FlowNode *node = g_ptr_array_remove_index(open, open->len - 1);
        const GPtrArray *next = backwards ? node->predecessors : node->successors;
        for (guint i = 0; i < next->len; i++)
            if (g_hash_table_contains(within, next->pdata[i]) && g_hash_table_add(reached, next->pdata[i]))
                g_ptr_array_add(open, next->pdata[i]);
    }
    return reached;
}

static bool has_any_outside(const GPtrArray *nodes, GHashTable *set)
{
    for (guint i = 0; i < nodes->len; i++)
        if (!g_hash_table_contains(set, nodes->pdata[i]))
            return true;
    return false;
}

typedef struct {
    GHashTable *nodes;
    FlowNode *head;
    const FlowNode *test; /* the way out that runs most often */
} Cycle;

/* The way in may have run too rarely to be recorded. The head is then the first node. */
static Cycle cycle_of(const GPtrArray *graph, GHashTable *nodes)
{
    Cycle cycle = {nodes, NULL, NULL};
    FlowNode *first = NULL;
    for (guint i = 0; i < graph->len; i++) {
        FlowNode *node = graph->pdata[i];
        if (!g_hash_table_contains(nodes, node))
            continue;
        first = first ? first : node;
        if (!cycle.head && has_any_outside(node->predecessors, nodes))
            cycle.head = node;
        if ((node->may_leave || has_any_outside(node->successors, nodes)) &&
            (!cycle.test || node->runs >= cycle.test->runs))
            cycle.test = node;
    }
    cycle.head = cycle.head ? cycle.head : first;
    cycle.test = cycle.test ? cycle.test : cycle.head;
    return cycle;
}

static double seconds_in(const GPtrArray *graph, GHashTable *nodes)
{
    double seconds = 0;
    for (guint i = 0; i < graph->len; i++)
        seconds += g_hash_table_contains(nodes, graph->pdata[i])
                       ? ((const FlowNode *)graph->pdata[i])->time.cpu_seconds
                       : 0;
    return seconds;
}

/* Adds the outermost cycles of `open` that take long enough, and empties it. */
static void find_cycles(const GPtrArray *graph, GHashTable *open, double least_seconds, GArray *cycles)
{
    for (guint i = 0; i < graph->len && cycles->len < MOST_LOOPS; i++) {
        FlowNode *node = graph->pdata[i];
        if (node->time.samples == 0 || !g_hash_table_contains(open, node))
            continue;
        g_autoptr(GHashTable) ahead = reached_from(node, open, false),
                              nodes = reached_from(node, ahead, true);
        GHashTableIter all;
        void *member = NULL;
        for (g_hash_table_iter_init(&all, nodes); g_hash_table_iter_next(&all, &member, NULL);)
            g_hash_table_remove(open, member);
        if (g_hash_table_size(nodes) > 0 && seconds_in(graph, nodes) >= least_seconds) {
            Cycle cycle = cycle_of(graph, g_steal_pointer(&nodes));
            g_array_append_val(cycles, cycle);
        }
    }
}

static GHashTable *nodes_of(const GPtrArray *graph, const Cycle *cycle)
{
    GHashTable *nodes = set_new();
    for (guint i = 0; i < graph->len; i++)
        if (!cycle ||
            (graph->pdata[i] != cycle->head && g_hash_table_contains(cycle->nodes, graph->pdata[i])))
            g_hash_table_add(nodes, graph->pdata[i]);
    return nodes;
}

/* Takes the cycle's nodes out of `unlisted`. */
static Part part_of(const GPtrArray *graph, const Cycle *cycle, GHashTable *unlisted)
{
    Part loop = {.address = cycle->head->start};
    for (guint i = 0; i < graph->len; i++) {
        const FlowNode *node = graph->pdata[i];
        if (!g_hash_table_contains(cycle->nodes, node) || !g_hash_table_remove(unlisted, node))
            continue;
        loop.time.cpu_seconds += node->time.cpu_seconds;
        loop.time.fault_seconds += node->time.fault_seconds;
        loop.time.samples += node->time.samples;
        work_add(&loop.work, &node->work);
    }
    return loop;
}

static int by_falling_time(const void *a, const void *b)
{
    double left = ((const Part *)a)->time.cpu_seconds, right = ((const Part *)b)->time.cpu_seconds;
    return (left < right) - (left > right);
}

void hot_loops_find(Profile *profile, Function *function)
{
    const Time *whole = &function->whole.time;
    g_autoptr(GPtrArray) graph = flow_graph_of(function);
    g_autoptr(GArray) cycles = g_array_new(FALSE, FALSE, sizeof(Cycle));
    for (guint i = 0; i <= cycles->len; i++) {
        g_autoptr(GHashTable) open = nodes_of(graph, i ? &g_array_index(cycles, Cycle, i - 1) : NULL);
        find_cycles(graph, open, LEAST_SHARE * whole->cpu_seconds, cycles);
    }
    g_autoptr(GHashTable) unlisted = nodes_of(graph, NULL);
    for (guint i = cycles->len; i-- > 0;) {
        const Cycle *cycle = &g_array_index(cycles, Cycle, i);
        Part loop = part_of(graph, cycle, unlisted);
        g_hash_table_unref(cycle->nodes);
        if (loop.time.cpu_seconds < LEAST_SHARE * whole->cpu_seconds)
            continue;
        loop.time.seconds = whole->seconds * loop.time.cpu_seconds / whole->cpu_seconds;
        loop.time.threads = whole->threads;
        loop.time.cpus = whole->cpus;
        loop.time.nodes = whole->nodes;
        /* The test belongs to the loop's own line, where the body may be an inlined function's. */
        loop.source = symbols_line(profile->symbols, function->module, cycle->test->end - 1);
        g_array_append_val(function->loops, loop);
    }
    g_array_sort(function->loops, by_falling_time);
}
