/* The ranks as a graph to cut: a matrix that has each pair's bytes of both directions, in both directions. */
#ifndef RAFTER_ANALYSIS_PLACEMENT_GRAPH_H
#define RAFTER_ANALYSIS_PLACEMENT_GRAPH_H

#include "model/traffic.h"

typedef struct {
    uint32_t vertices;
    uint32_t *starts, *partners; /* as in a Traffic */
    double *weights;
    int32_t *scratch; /* -1 for each vertex, between calls of graph_part */
} Graph;

/* Of a very full matrix it keeps the heaviest pairs. */
Graph *graph_of(const Traffic *traffic);
void graph_free(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* The graph between these vertices, numbered as they come. */
Graph *graph_part(const Graph *graph, const uint32_t *vertices, uint32_t count);

static inline uint32_t graph_edges(const Graph *graph)
{
    return graph->starts[graph->vertices];
}

/* The weight between nodes, when `order` fills them in turn. */
double graph_cut(const Graph *graph, const uint32_t *order, uint32_t per_node);

#endif
