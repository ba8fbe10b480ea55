/* Builds the graph, and parts of it. */
#include "analysis/placement/graph.h"

#include <math.h>
#include <string.h>

#include "base/statistics.h"

enum { PAIRS_PER_RANK = 32, LEAST_PAIRS = 1 << 17, SURVEYED = 1 << 14 };

static Graph *graph_new(uint32_t vertices, uint32_t edges)
{
    Graph *graph = g_new(Graph, 1);
    *graph = (Graph){vertices, g_new0(uint32_t, vertices + 1), g_new(uint32_t, edges + 1),
                     g_new(double, edges + 1), g_new(int32_t, vertices + 1)};
    memset(graph->scratch, -1, vertices * sizeof *graph->scratch);
    return graph;
}

void graph_free(Graph *graph)
{
    if (!graph)
        return;
    g_free(graph->starts);
    g_free(graph->partners);
    g_free(graph->weights);
    g_free(graph->scratch);
    g_free(graph);
}

/* Among equal pairs the choice is even and the same both ways, so that groups stay recognisable. */
static double precedence_of(Flow flow)
{
    uint64_t hash = ((uint64_t)MIN(flow.source, flow.target) << 32 | MAX(flow.source, flow.target)) *
                    UINT64_C(0x9E3779B97F4A7C15);
    hash = (hash ^ hash >> 29) * UINT64_C(0x9E3779B97F4A7C15);
    return flow.bytes * (1 + 1e-3 * (double)(hash >> 40) / 0x1p24);
}

static double least_precedence(const Traffic *traffic)
{
    double most =
        CLAMP((double)PAIRS_PER_RANK * traffic->ranks, (double)LEAST_PAIRS, 0.4 * (double)TRAFFIC_MOST_PAIRS);
    if (traffic->pairs <= most)
        return 0;
    g_autoptr(GArray) some = numbers_new();
    for (int i = 0; i < SURVEYED; i++)
        numbers_add(some, precedence_of(
                              traffic->flows[(uint32_t)(fmod(i * 0.6180339887498949, 1) * traffic->pairs)]));
    return numbers_quantile(some, 1 - most / traffic->pairs);
}

Graph *graph_of(const Traffic *traffic)
{
    double least = least_precedence(traffic);
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        Flow flow = traffic->flows[i];
        if (precedence_of(flow) > least)
            traffic_builder_add(
                builder, (Flow){MIN(flow.source, flow.target), MAX(flow.source, flow.target), flow.bytes, 0},
                NULL);
    }
    g_autoptr(Traffic) upward = traffic_builder_finish(builder, traffic->ranks);
    Graph *graph = graph_new(upward->ranks, 2 * upward->pairs);
    for (uint32_t i = 0; i < upward->pairs; i++) {
        graph->starts[upward->flows[i].source]++;
        graph->starts[upward->flows[i].target]++;
    }
    for (uint32_t vertex = 1; vertex <= graph->vertices; vertex++)
        graph->starts[vertex] += graph->starts[vertex - 1];
    for (uint32_t i = upward->pairs; i-- > 0;) {
        Flow flow = upward->flows[i];
        uint32_t up = --graph->starts[flow.source], down = --graph->starts[flow.target];
        graph->partners[up] = flow.target;
        graph->partners[down] = flow.source;
        graph->weights[up] = graph->weights[down] = flow.bytes;
    }
    return graph;
}

Graph *graph_part(const Graph *graph, const uint32_t *vertices, uint32_t count)
{
    uint32_t most_edges = 0, edges = 0;
    for (uint32_t i = 0; i < count; i++) {
        graph->scratch[vertices[i]] = (int32_t)i;
        most_edges += graph->starts[vertices[i] + 1] - graph->starts[vertices[i]];
    }
    Graph *part = graph_new(count, most_edges);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t e = graph->starts[vertices[i]]; e < graph->starts[vertices[i] + 1]; e++)
            if (graph->scratch[graph->partners[e]] >= 0) {
                part->partners[edges] = (uint32_t)graph->scratch[graph->partners[e]];
                part->weights[edges++] = graph->weights[e];
            }
        part->starts[i + 1] = edges;
    }
    for (uint32_t i = 0; i < count; i++)
        graph->scratch[vertices[i]] = -1;
    return part;
}

double graph_cut(const Graph *graph, const uint32_t *order, uint32_t per_node)
{
    g_autofree uint32_t *nodes = g_new0(uint32_t, graph->vertices);
    for (uint32_t slot = 0; slot < graph->vertices; slot++)
        nodes[order[slot]] = slot / per_node;
    double cut = 0;
    for (uint32_t vertex = 0; vertex < graph->vertices; vertex++)
        for (uint32_t e = graph->starts[vertex]; e < graph->starts[vertex + 1]; e++)
            cut += nodes[graph->partners[e]] != nodes[vertex] ? graph->weights[e] : 0;
    return cut / 2;
}
