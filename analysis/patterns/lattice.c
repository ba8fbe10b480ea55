/* Walks the axes from a corner, then fills in each other place as the fourth corner of a square. */
#include "analysis/patterns/lattice.h"

#include <math.h>

/* A ring of 4 looks like two axes of 2, so there may be twice as many lines as axes. */
enum { MOST_LINES = 2 * MOST_AXES };
#define NO_RANK UINT32_MAX

static uint32_t degree_of(const Traffic *graph, uint32_t rank)
{
    return graph->starts[rank + 1] - graph->starts[rank];
}

static uint32_t partner_of(const Traffic *graph, uint32_t rank, uint32_t i)
{
    return graph->flows[graph->starts[rank] + i].target;
}

/* A partner of both that is not `known`. */
static uint32_t fourth_corner(const Traffic *graph, uint32_t first, uint32_t second, uint32_t known)
{
    for (uint32_t i = 0; i < degree_of(graph, first); i++) {
        uint32_t rank = partner_of(graph, first, i);
        if (rank != known && traffic_flow(graph, second, rank))
            return rank;
    }
    return NO_RANK;
}

/* Every turn is a part of a square; only going straight on is not. */
static uint32_t straight_on(const Traffic *graph, uint32_t before, uint32_t here)
{
    for (uint32_t i = 0; i < degree_of(graph, here); i++) {
        uint32_t next = partner_of(graph, here, i);
        if (next != before && fourth_corner(graph, before, next, here) == NO_RANK)
            return next;
    }
    return NO_RANK;
}

typedef struct {
    GArray *ranks; /* from the corner on */
    bool is_ring;
} Line;

typedef struct {
    Line lines[MOST_LINES];
    int count;
} Frame;

static void frame_clear(Frame *frame)
{
    for (int i = 0; i < frame->count; i++)
        g_array_unref(frame->lines[i].ranks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Frame, frame_clear)

static uint32_t line_rank(Line line, uint32_t i)
{
    return g_array_index(line.ranks, uint32_t, i);
}

static Line walk(const Traffic *graph, uint32_t corner, uint32_t first)
{
    Line line = {g_array_new(FALSE, FALSE, sizeof(uint32_t)), false};
    g_array_append_val(line.ranks, corner);
    uint32_t here = first;
    while (here != NO_RANK && here != corner && line.ranks->len <= graph->ranks) {
        uint32_t before = line_rank(line, line.ranks->len - 1);
        g_array_append_val(line.ranks, here);
        here = straight_on(graph, before, here);
    }
    line.is_ring = here == corner;
    return line;
}

static void walk_all(const Traffic *graph, uint32_t corner, Frame *frame)
{
    for (uint32_t i = 0; i < degree_of(graph, corner); i++) {
        uint32_t first = partner_of(graph, corner, i);
        bool ends_ring = false;
        for (int l = 0; l < frame->count; l++)
            ends_ring |= line_rank(frame->lines[l], frame->lines[l].ranks->len - 1) == first;
        if (!ends_ring)
            frame->lines[frame->count++] = walk(graph, corner, first);
    }
}

/* The graph cannot tell two axes of 2 from a ring of 4. Rings are likelier beside rings, or among many axes.
 */
static void join_short_lines(const Traffic *graph, Frame *frame)
{
    bool has_ring = false;
    for (int l = 0; l < frame->count; l++)
        has_ring |= frame->lines[l].is_ring;
    if (!has_ring && frame->count <= 3)
        return;
    for (int l = 0; l < frame->count; l++)
        for (int m = l + 1; m < frame->count && frame->lines[l].ranks->len == 2; m++) {
            Line *line = &frame->lines[l], other = frame->lines[m];
            uint32_t rest[] = {
                fourth_corner(graph, line_rank(*line, 1), line_rank(other, 1), line_rank(other, 0)),
                line_rank(other, 1)};
            if (other.ranks->len != 2 || rest[0] == NO_RANK)
                continue;
            g_array_append_vals(line->ranks, rest, 2);
            line->is_ring = true;
            g_array_unref(other.ranks);
            frame->lines[m] = frame->lines[--frame->count];
        }
}

static uint32_t rank_for(const Traffic *graph, const Frame *frame, const Grid *grid, uint32_t place)
{
    int moved[MOST_AXES] = {0}, count = 0;
    for (int a = 0; a < grid->dimensions; a++)
        if (grid_coordinate(grid->axes[a], place) > 0)
            moved[count++] = a;
    if (count <= 1)
        return line_rank(frame->lines[moved[0]], grid_coordinate(grid->axes[moved[0]], place));
    uint32_t first = grid->axes[moved[0]].stride, second = grid->axes[moved[1]].stride;
    return fourth_corner(graph, grid_rank(grid, place - first), grid_rank(grid, place - second),
                         grid_rank(grid, place - first - second));
}

static bool fill(const Traffic *graph, const Frame *frame, Grid *grid)
{
    g_autofree bool *is_placed = g_new0(bool, graph->ranks);
    grid->ranks = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), grid->places);
    for (uint32_t place = 0; place < grid->places; place++) {
        uint32_t rank = rank_for(graph, frame, grid, place);
        if (rank == NO_RANK || is_placed[rank]) {
            g_clear_pointer(&grid->ranks, g_array_unref);
            return false;
        }
        is_placed[rank] = true;
        g_array_append_val(grid->ranks, rank);
    }
    return true;
}

bool lattice_find(const Traffic *graph, Grid *grid)
{
    uint32_t corner = NO_RANK, members = 0;
    for (uint32_t rank = 0; rank < graph->ranks; rank++) {
        uint32_t degree = degree_of(graph, rank);
        if (degree > MOST_LINES)
            return false;
        members += degree > 0;
        if (degree > 0 && (corner == NO_RANK || degree < degree_of(graph, corner)))
            corner = rank;
    }
    if (members == 0)
        return false;
    g_auto(Frame) frame = {.count = 0};
    walk_all(graph, corner, &frame);
    join_short_lines(graph, &frame);
    if (frame.count == 0 || frame.count > MOST_AXES)
        return false;
    *grid = (Grid){.dimensions = frame.count, .places = members};
    uint64_t places = 1, links = 0;
    for (int a = 0; a < frame.count && places <= members; a++) {
        uint32_t extent = frame.lines[a].ranks->len;
        grid->axes[a] = (GridAxis){extent, (uint32_t)places, false};
        places *= extent;
        links += frame.lines[a].is_ring ? members : members / extent * (extent - 1);
    }
    return places == members && 2 * links == graph->pairs && fill(graph, &frame, grid);
}

/* The square of the ranks that two partners both reach, over the product of what each reaches, all counted
 * with the ranks themselves. Each axis along which they differ gives a factor of 4/9, or 2/3 at its end. */
static double overlap_of(const Traffic *graph, Flow flow)
{
    uint32_t first = degree_of(graph, flow.source), second = degree_of(graph, flow.target);
    double common = 2;
    for (uint32_t i = 0, j = 0; i < first && j < second;) {
        uint32_t a = partner_of(graph, flow.source, i), b = partner_of(graph, flow.target, j);
        common += a == b;
        i += a <= b;
        j += b <= a;
    }
    return common * common / ((first + 1.0) * (second + 1.0));
}

/* A diagonal in a corner has 2/3 twice, which is a face's 4/9, but it cuts across two links of 2/3. */
static bool is_face(const Traffic *graph, const double *overlaps, uint32_t position)
{
    if (fabs(overlaps[position] - 4.0 / 9) > 1e-9)
        return overlaps[position] > 4.0 / 9;
    Flow flow = graph->flows[position];
    for (uint32_t i = graph->starts[flow.source]; i < graph->starts[flow.source + 1]; i++) {
        const Flow *onward =
            overlaps[i] > 0.5 ? traffic_flow(graph, graph->flows[i].target, flow.target) : NULL;
        if (onward && overlaps[onward - graph->flows] > 0.5)
            return false;
    }
    return true;
}

Traffic *lattice_without_diagonals(const Traffic *graph)
{
    g_autofree double *overlaps = g_new0(double, graph->pairs);
    for (uint32_t i = 0; i < graph->pairs; i++)
        overlaps[i] = overlap_of(graph, graph->flows[i]);
    g_autoptr(TrafficBuilder) faces = traffic_builder_new();
    for (uint32_t i = 0; i < graph->pairs; i++)
        if (is_face(graph, overlaps, i))
            traffic_builder_add(faces, graph->flows[i], NULL);
    return traffic_builder_finish(faces, graph->ranks);
}
