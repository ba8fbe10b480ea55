/* Recognises a grid whose ranks are in another order, in the graph of the heaviest pairs. */
#include <math.h>

#include "analysis/patterns/lattice.h"
#include "analysis/patterns/recognisers.h"

enum {
    BINS_PER_OCTAVE = 8,
    BINS = 96 * BINS_PER_OCTAVE,
    CUTS_TRIED = 8,
    MOST_NEIGHBOURS = 80,
    LEAST_RANKS = 6
};

static int bin_of(float bytes)
{
    return (int)CLAMP((log2f(bytes) + 16) * (float)BINS_PER_OCTAVE, 0, (float)(BINS - 1));
}

static Traffic *heavy_graph(const Ledger *ledger, int least_bin)
{
    const Traffic *traffic = ledger->traffic;
    float least = exp2f((float)(least_bin - 1) / (float)BINS_PER_OCTAVE - 16);
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t i = 0; i < traffic->pairs; i++)
        if (ledger->left[i] >= least && bin_of(ledger->left[i]) >= least_bin) {
            traffic_builder_add(builder, (Flow){traffic->flows[i].source, traffic->flows[i].target, 1, 0},
                                NULL);
            traffic_builder_add(builder, (Flow){traffic->flows[i].target, traffic->flows[i].source, 1, 0},
                                NULL);
        }
    return traffic_builder_finish(builder, traffic->ranks);
}

static bool may_have_diagonals(const Traffic *graph)
{
    for (uint32_t rank = 0; rank < graph->ranks; rank++)
        if (graph->starts[rank + 1] - graph->starts[rank] > MOST_NEIGHBOURS)
            return false;
    return graph->pairs > 4 * graph->ranks;
}

static Candidate *try_cut(const Ledger *ledger, int least_bin)
{
    g_autoptr(Traffic) graph = heavy_graph(ledger, least_bin);
    Grid grid;
    if (!lattice_find(graph, &grid)) {
        g_autoptr(Traffic) faces = may_have_diagonals(graph) ? lattice_without_diagonals(graph) : NULL;
        if (!faces || !lattice_find(faces, &grid))
            return NULL;
    }
    bool has_most_ranks = grid.places >= LEAST_RANKS && 2 * grid.places > graph->ranks;
    Candidate *candidate = has_most_ranks ? grid_fit(ledger, grid) : NULL;
    g_array_unref(grid.ranks);
    return candidate;
}

/* The faces end at a gap in the pairs' bytes. The widest gaps are tried, among those that leave as many pairs
 * as a grid can have. */
Candidate *recognise_renumbered_grid(const Ledger *ledger)
{
    const Traffic *traffic = ledger->traffic;
    uint32_t counts[BINS] = {0}, pairs = 0;
    for (uint32_t i = 0; i < traffic->pairs; i++)
        if (ledger->left[i] > 0)
            counts[bin_of(ledger->left[i])]++;
    int gaps[BINS] = {0};
    for (int bin = BINS - 1; bin >= 0; bin--) {
        pairs += counts[bin];
        if (counts[bin] == 0 || 2 * pairs < traffic->ranks ||
            pairs > MIN(MOST_NEIGHBOURS * traffic->ranks, TRAFFIC_MOST_PAIRS / 2))
            continue;
        while (gaps[bin] < bin && counts[bin - gaps[bin] - 1] == 0)
            gaps[bin]++;
    }
    Candidate *best = NULL;
    for (int tried = 0; tried < CUTS_TRIED; tried++) {
        int widest = 0;
        for (int bin = 1; bin < BINS; bin++)
            widest = gaps[bin] > gaps[widest] ? bin : widest;
        if (gaps[widest] < 2)
            break;
        gaps[widest] = 0;
        candidate_keep_better(&best, try_cut(ledger, widest), 1.001);
    }
    return best;
}
