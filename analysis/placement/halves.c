/* Fiduccia and Mattheyses's method: move the best vertex of the fuller side, also at a loss, and go back to
 * the best cut that was seen at the exact sizes. */
#include "analysis/placement/halves.h"

#include <math.h>
#include <string.h>

enum { MOST_PASSES = 8, LEAST_PATIENCE = 24 };

typedef struct {
    double gain;
    uint32_t vertex;
} Offer;

/* A heap. An offer is stale once its vertex has moved or has another gain. */
typedef struct {
    Offer *offers;
    uint32_t count;
} Offers;

typedef struct {
    const Graph *graph;
    uint8_t *sides;
    double *gains;
    bool *has_moved;
    Offers offers[2];
} Pass;

static void offers_add(Offers *heap, Offer offer)
{
    uint32_t at = heap->count++;
    for (; at > 0 && heap->offers[(at - 1) / 2].gain <= offer.gain; at = (at - 1) / 2)
        heap->offers[at] = heap->offers[(at - 1) / 2];
    heap->offers[at] = offer;
}

static void offers_drop_best(Offers *heap)
{
    Offer last = heap->offers[--heap->count];
    uint32_t at = 0;
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->offers[child + 1].gain > heap->offers[child].gain;
        if (heap->offers[child].gain < last.gain)
            break;
        heap->offers[at] = heap->offers[child];
    }
    heap->offers[at] = last;
}

/* Its gain is minus infinity when the side has no vertex left to move. */
static Offer best_offer(Pass *pass, int side)
{
    for (Offers *heap = &pass->offers[side]; heap->count > 0; offers_drop_best(heap)) {
        Offer offer = heap->offers[0];
        if (!pass->has_moved[offer.vertex] && offer.gain == pass->gains[offer.vertex])
            return offer;
    }
    return (Offer){-INFINITY, 0};
}

/* Returns how many vertices are on side 0. */
static uint32_t pass_begin(Pass *pass)
{
    const Graph *graph = pass->graph;
    uint32_t on_first = 0;
    pass->offers[0].count = pass->offers[1].count = 0;
    for (uint32_t vertex = 0; vertex < graph->vertices; vertex++) {
        double gain = 0;
        for (uint32_t e = graph->starts[vertex]; e < graph->starts[vertex + 1]; e++)
            gain += pass->sides[graph->partners[e]] != pass->sides[vertex] ? graph->weights[e]
                                                                           : -graph->weights[e];
        pass->gains[vertex] = gain;
        pass->has_moved[vertex] = false;
        offers_add(&pass->offers[pass->sides[vertex]], (Offer){gain, vertex});
        on_first += pass->sides[vertex] == 0;
    }
    return on_first;
}

static void move(Pass *pass, uint32_t vertex)
{
    const Graph *graph = pass->graph;
    pass->sides[vertex] ^= 1;
    pass->has_moved[vertex] = true;
    for (uint32_t e = graph->starts[vertex]; e < graph->starts[vertex + 1]; e++) {
        uint32_t partner = graph->partners[e];
        if (pass->has_moved[partner])
            continue;
        pass->gains[partner] += (pass->sides[partner] == pass->sides[vertex] ? -2 : 2) * graph->weights[e];
        offers_add(&pass->offers[pass->sides[partner]], (Offer){pass->gains[partner], partner});
    }
}

/* Returns the gain, and how many moves stay. */
static double run_pass(Pass *pass, uint32_t first, uint32_t *moves, uint32_t *kept)
{
    uint32_t on_first = pass_begin(pass), count = 0, patience = LEAST_PATIENCE + pass->graph->vertices / 16;
    double gain = 0, best = on_first == first ? 0 : -INFINITY, turnover = 0;
    for (*kept = 0; isinf(best) || count < *kept + patience;) {
        int side = on_first != first ? on_first < first : best_offer(pass, 1).gain > best_offer(pass, 0).gain;
        Offer offer = best_offer(pass, side);
        if (isinf(offer.gain))
            break;
        move(pass, offer.vertex);
        moves[count++] = offer.vertex;
        on_first = side ? on_first + 1 : on_first - 1;
        gain += offer.gain;
        turnover += fabs(offer.gain);
        if (on_first == first && gain > best + 1e-12 * turnover) {
            best = gain;
            *kept = count;
        }
    }
    while (count > *kept)
        pass->sides[moves[--count]] ^= 1;
    return best;
}

double halves_improve(const Graph *graph, uint32_t first, uint8_t *sides)
{
    size_t most_offers = (size_t)graph->vertices + graph_edges(graph);
    g_autofree double *gains = g_new(double, graph->vertices);
    g_autofree bool *has_moved = g_new(bool, graph->vertices);
    g_autofree uint32_t *moves = g_new(uint32_t, graph->vertices);
    g_autofree Offer *offers = g_new(Offer, 2 * most_offers);
    Pass pass = {graph, NULL, gains, has_moved, {{offers, 0}, {offers + most_offers, 0}}};
    pass.sides = sides;
    double gain = 0;
    uint32_t kept = 1;
    for (int i = 0; i < MOST_PASSES && kept > 0; i++)
        gain += run_pass(&pass, first, moves, &kept);
    return gain;
}

/* Breadth first, and on with the next vertex where a part of the graph is used up. */
static void spread_from(const Graph *graph, uint32_t start, uint32_t first, uint8_t *sides)
{
    g_autofree uint32_t *queue = g_new(uint32_t, first);
    memset(sides, 1, graph->vertices);
    for (uint32_t head = 0, tail = 0; tail < first; head++) {
        for (; head == tail; start = (start + 1) % graph->vertices)
            if (sides[start])
                sides[queue[tail++] = start] = 0;
        for (uint32_t e = graph->starts[queue[head]]; e < graph->starts[queue[head] + 1] && tail < first; e++)
            if (sides[graph->partners[e]])
                sides[queue[tail++] = graph->partners[e]] = 0;
    }
}

static double cut_of(const Graph *graph, const uint8_t *sides)
{
    double cut = 0;
    for (uint32_t vertex = 0; vertex < graph->vertices; vertex++)
        for (uint32_t e = graph->starts[vertex]; e < graph->starts[vertex + 1]; e++)
            cut += sides[graph->partners[e]] < sides[vertex] ? graph->weights[e] : 0;
    return cut;
}

/* Growing by gain follows heavy pairs, and breadth first keeps the half compact, so the tries take turns. */
void halves_grow(const Graph *graph, uint32_t first, int tries, uint32_t seed, uint8_t *sides)
{
    g_autofree uint8_t *trial = g_new(uint8_t, graph->vertices);
    double least = INFINITY;
    for (int i = 0; i < tries; i++) {
        uint32_t start =
            (uint32_t)(fmod(((double)seed * tries + i) * 0.6180339887498949, 1) * graph->vertices);
        spread_from(graph, start, i % 2 ? first : MIN(first, 1 + first / 16), trial);
        halves_improve(graph, first, trial);
        double cut = cut_of(graph, trial);
        if (cut < least) {
            least = cut;
            memcpy(sides, trial, graph->vertices);
        }
    }
}
