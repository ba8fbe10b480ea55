/* Keeps a node's stays and flops, and folds them into the functions. */
#include "analysis/profile/node_tally.h"

#include <math.h>
#include <string.h>

/* What one function did on the node. */
typedef struct {
    GArray *stays;
    GHashTable *threads;    /* from those of the process at hand to 1 and the index of their stay */
    GHashTable *rank_flops; /* to doubles */
} OnNode;

struct NodeTally {
    GHashTable *functions; /* to OnNode */
    uint64_t cpus[PROFILE_CPU_WORDS];
};

static void on_node_free(void *data)
{
    OnNode *own = data;
    g_array_unref(own->stays);
    g_hash_table_unref(own->threads);
    g_hash_table_unref(own->rank_flops);
    g_free(own);
}

NodeTally *node_tally_new(void)
{
    NodeTally *tally = g_new0(NodeTally, 1);
    tally->functions = g_hash_table_new_full(NULL, NULL, NULL, on_node_free);
    return tally;
}

void node_tally_free(NodeTally *tally)
{
    g_hash_table_unref(tally->functions);
    g_free(tally);
}

static void forget_threads(void *function, void *own, void *unused)
{
    g_hash_table_remove_all(((OnNode *)own)->threads);
}

void node_tally_begin_process(NodeTally *tally, const ProfileHeader *header)
{
    for (int word = 0; word < PROFILE_CPU_WORDS; word++)
        tally->cpus[word] |= header->cpus[word];
    g_hash_table_foreach(tally->functions, forget_threads, NULL);
}

static OnNode *on_node(NodeTally *tally, Function *function)
{
    OnNode *own = g_hash_table_lookup(tally->functions, function);
    if (!own) {
        own = g_new(OnNode, 1);
        *own = (OnNode){g_array_new(FALSE, FALSE, sizeof(Stay)), g_hash_table_new(NULL, NULL),
                        g_hash_table_new_full(NULL, NULL, NULL, g_free)};
        g_hash_table_insert(tally->functions, function, own);
    }
    return own;
}

void node_tally_add_stay(NodeTally *tally, Function *function, uint32_t thread, Stay seen)
{
    OnNode *own = on_node(tally, function);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(own->threads, GUINT_TO_POINTER(thread)));
    if (!known) {
        g_array_append_val(own->stays, seen);
        g_hash_table_insert(own->threads, GUINT_TO_POINTER(thread), GUINT_TO_POINTER(own->stays->len));
        return;
    }
    Stay *stay = &g_array_index(own->stays, Stay, known - 1);
    *stay = (Stay){fmin(stay->first, seen.first), fmax(stay->last, seen.last), stay->seconds + seen.seconds,
                   seen.rank};
}

void node_tally_add_flops(NodeTally *tally, Function *function, int rank, double flops)
{
    GHashTable *by_rank = on_node(tally, function)->rank_flops;
    if (!g_hash_table_contains(by_rank, GINT_TO_POINTER(rank)))
        g_hash_table_insert(by_rank, GINT_TO_POINTER(rank), g_new0(double, 1));
    *(double *)g_hash_table_lookup(by_rank, GINT_TO_POINTER(rank)) += flops;
}

static void spread_add(Spread *spread, int rank, double value)
{
    spread->least = spread->ranks++ ? fmin(spread->least, value) : value;
    spread->sum += value;
    if (value > spread->most) {
        spread->most = value;
        spread->most_rank = rank;
    }
}

static int by_rank(const void *a, const void *b)
{
    int left = ((const Stay *)a)->rank, right = ((const Stay *)b)->rank;
    return (left > right) - (left < right);
}

static void fold_stays(Function *function, GArray *stays, int cpus)
{
    Time *time = &function->whole.time, here = lanes_time(&g_array_index(stays, Stay, 0), stays->len, cpus);
    time->seconds = fmax(time->seconds, here.seconds);
    time->span = fmax(time->span, here.span);
    time->threads = MAX(time->threads, here.threads);
    time->cpus = MAX(time->cpus, here.cpus);
    time->nodes++;
    g_array_sort(stays, by_rank);
    for (guint first = 0, end = 0; first < stays->len; first = end) {
        Stay *own = &g_array_index(stays, Stay, first);
        while (end < stays->len && g_array_index(stays, Stay, end).rank == own->rank)
            end++;
        if (own->rank >= 0)
            spread_add(&function->rank_seconds, own->rank, lanes_time(own, end - first, cpus).seconds);
    }
}

void node_tally_fold(NodeTally *tally)
{
    int cpus = 0;
    for (int word = 0; word < PROFILE_CPU_WORDS; word++)
        cpus += __builtin_popcountll(tally->cpus[word]);
    GHashTableIter functions, ranks;
    void *function = NULL, *own = NULL, *rank = NULL, *flops = NULL;
    for (g_hash_table_iter_init(&functions, tally->functions);
         g_hash_table_iter_next(&functions, &function, &own);) {
        if (((OnNode *)own)->stays->len > 0)
            fold_stays(function, ((OnNode *)own)->stays, cpus);
        for (g_hash_table_iter_init(&ranks, ((OnNode *)own)->rank_flops);
             g_hash_table_iter_next(&ranks, &rank, &flops);)
            spread_add(&((Function *)function)->rank_flops, GPOINTER_TO_INT(rank), *(double *)flops);
    }
    g_hash_table_remove_all(tally->functions);
    memset(tally->cpus, 0, sizeof tally->cpus);
}
