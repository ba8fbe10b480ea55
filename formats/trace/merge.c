/* Makes one sequence of the calls of a rank's threads. */
#include "formats/trace/build.h"

typedef struct {
    int64_t time;
    uint32_t call;
    bool is_leave;
} Edge;

static bool is_sequence(const Rank *rank)
{
    for (guint i = 1; i < rank->calls->len; i++)
        if (rank_call(rank, i)->enter < call_leave(rank_call(rank, i - 1)))
            return false;
    return true;
}

static int edge_order(const void *a, const void *b)
{
    const Edge *first = a, *second = b;
    return (first->time > second->time) - (first->time < second->time);
}

/* The sort is stable, so a thread's edges at one time keep their order. */
static GArray *sorted_edges(const Rank *rank)
{
    GArray *edges = g_array_sized_new(FALSE, FALSE, sizeof(Edge), 2 * rank->calls->len);
    for (guint i = 0; i < rank->calls->len; i++) {
        Edge both[] = {{rank_call(rank, i)->enter, i, false}, {call_leave(rank_call(rank, i)), i, true}};
        g_array_append_vals(edges, both, 2);
    }
    g_array_sort(edges, edge_order);
    return edges;
}

/* Where each call's steps begin, and after the last call their number. */
static guint *first_steps(const Rank *rank)
{
    guint *first = g_new(guint, rank->calls->len + 1), step = 0;
    for (guint call = 0; call <= rank->calls->len; call++) {
        while (step < rank->steps->len && rank_step(rank, step)->call < call)
            step++;
        first[call] = step;
    }
    return first;
}

static void move_steps(const Rank *from, const guint *first, uint32_t call, unsigned does, Rank *to)
{
    for (guint i = first[call]; i < first[call + 1]; i++)
        if (rank_step(from, i)->does & does)
            rank_add_step(to, to->calls->len, rank_step(from, i)->operation, does);
}

/* A piece lies between two edges. A call's operations start with the piece after its entry and end with the
 * piece before its return, which is an order that the run itself has shown to be free of deadlock. */
void rank_merge_calls(Rank *rank)
{
    if (is_sequence(rank))
        return;
    g_autoptr(GArray) edges = sorted_edges(rank);
    g_autofree guint *first = first_steps(rank);
    Rank merged = *rank;
    merged.calls = g_array_new(FALSE, FALSE, sizeof(Call));
    merged.steps = g_array_new(FALSE, FALSE, sizeof(Step));
    uint32_t open = 0, outlasting = 0;
    for (guint i = 0; i + 1 < edges->len; i++) {
        Edge edge = g_array_index(edges, Edge, i), next = g_array_index(edges, Edge, i + 1);
        if (!edge.is_leave &&
            (open == 0 || call_leave(rank_call(rank, edge.call)) > call_leave(rank_call(rank, outlasting))))
            outlasting = edge.call;
        open = edge.is_leave ? open - 1 : open + 1;
        if (open == 0)
            continue;
        if (!edge.is_leave)
            move_steps(rank, first, edge.call, STEP_STARTS, &merged);
        if (next.is_leave)
            move_steps(rank, first, next.call, STEP_ENDS, &merged);
        Call piece = *rank_call(rank, next.is_leave ? next.call : outlasting);
        piece.enter = edge.time;
        piece.length = (uint64_t)(next.time - edge.time) & (2 * TRACE_LATEST + 1);
        g_array_append_val(merged.calls, piece);
    }
    g_array_unref(rank->calls);
    g_array_unref(rank->steps);
    *rank = merged;
}
