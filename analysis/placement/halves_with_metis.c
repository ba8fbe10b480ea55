/* One cut at a time by METIS, so that each can be brought to its exact sizes before the next. */
#include <math.h>
#include <metis.h>

#include "analysis/placement/halves.h"

const char *const halves_library_missing = NULL;

/* The sum of all weights has to fit METIS's 32 bits, which it does not check. */
static idx_t *scaled_weights(const Graph *graph)
{
    double sum = 0;
    for (uint32_t e = 0; e < graph_edges(graph); e++)
        sum += graph->weights[e];
    idx_t *weights = g_new(idx_t, graph_edges(graph));
    for (uint32_t e = 0; e < graph_edges(graph); e++)
        weights[e] = (idx_t)ceil(graph->weights[e] / sum * 0x1p28 + 1e-9);
    return weights;
}

static idx_t *indices_of(const uint32_t *numbers, uint32_t count)
{
    idx_t *indices = g_new(idx_t, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = (idx_t)numbers[i];
    return indices;
}

bool halves_by_library(const Graph *graph, uint32_t first, int tries, uint32_t seed, uint8_t *sides)
{
    if (graph_edges(graph) == 0)
        return false;
    g_autofree idx_t *starts = indices_of(graph->starts, graph->vertices + 1),
                     *partners = indices_of(graph->partners, graph_edges(graph)),
                     *weights = scaled_weights(graph), *parts = g_new(idx_t, graph->vertices);
    idx_t vertices = (idx_t)graph->vertices, constraints = 1, count = 2, cut = 0, options[METIS_NOPTIONS];
    real_t share = (real_t)first / (real_t)graph->vertices, shares[] = {share, 1 - share};
    METIS_SetDefaultOptions(options);
    options[METIS_OPTION_UFACTOR] = 1;
    options[METIS_OPTION_NCUTS] = tries;
    options[METIS_OPTION_SEED] = (idx_t)seed;
    if (METIS_PartGraphRecursive(&vertices, &constraints, starts, partners, NULL, NULL, weights, &count,
                                 shares, NULL, options, &cut, parts) != METIS_OK)
        return false;
    for (uint32_t vertex = 0; vertex < graph->vertices; vertex++)
        sides[vertex] = parts[vertex] != 0;
    return true;
}
