/* Recognises neighbours and wavefronts on a grid, each direction with bytes of its own. */
#include "analysis/patterns/recognisers.h"

enum { MOST_REACH = 64 };

/* The link around an axis's end carries at least this part of what those inside do. */
#define LEAST_AROUND 0.25

typedef enum { PART_INSIDE, PART_AROUND, PART_BOTH } Part;

typedef struct {
    int along[MOST_AXES];
} Step;

/* False where the step leaves the grid. */
static bool take_step(const Grid *grid, Step step, Part part, uint32_t *place)
{
    bool goes_around = false;
    for (int a = 0; a < grid->dimensions; a++) {
        if (step.along[a] == 0)
            continue;
        GridAxis axis = grid->axes[a];
        int from = (int)grid_coordinate(axis, *place), to = from + step.along[a], extent = (int)axis.extent;
        if (to < 0 || to >= extent) {
            if (part == PART_INSIDE || (part == PART_BOTH && !axis.is_periodic))
                return false;
            goes_around = true;
            to += to < 0 ? extent : -extent;
        }
        *place += (uint32_t)(to - from) * axis.stride;
    }
    return goes_around || part != PART_AROUND;
}

static Links *try_step(const Ledger *ledger, const Grid *grid, Step step, Part part)
{
    Links *links = links_new();
    for (uint32_t from = 0; from < grid->places && !links->is_hopeless; from++) {
        uint32_t to = from;
        if (take_step(grid, step, part, &to))
            links_add(links, ledger, grid_rank(grid, from), grid_rank(grid, to));
    }
    return links_judge(links, ledger);
}

static Step step_along(int axis, int distance)
{
    Step step = {{0}};
    step.along[axis] = distance;
    return step;
}

/* Acknowledgements going back do not make a wavefront an exchange. */
static void drop_faint(Links *sides[2])
{
    for (int side = 0; side < 2; side++)
        if (sides[0] && sides[1] && sides[side]->level < sides[!side]->level / 100)
            g_clear_pointer(&sides[side], links_free);
}

/* Returns in how many directions the axis carries bytes. */
static int fit_axis(const Ledger *ledger, Candidate *candidate, int a)
{
    Grid *grid = &candidate->shape.grid;
    Links *inside[2], *around[2] = {NULL, NULL};
    for (int side = 0; side < 2; side++)
        inside[side] = try_step(ledger, grid, step_along(a, side ? 1 : -1), PART_INSIDE);
    drop_faint(inside);
    bool is_periodic = grid->axes[a].extent > 2 && (inside[0] || inside[1]);
    for (int side = 0; side < 2 && is_periodic; side++)
        if (inside[side]) {
            around[side] = try_step(ledger, grid, step_along(a, side ? 1 : -1), PART_AROUND);
            is_periodic = around[side] && around[side]->level >= LEAST_AROUND * inside[side]->level;
        }
    grid->axes[a].is_periodic = is_periodic;
    int directions = 0;
    for (int side = 0; side < 2; side++) {
        directions += candidate_add(candidate, inside[side]);
        if (is_periodic)
            candidate_add(candidate, around[side]);
        else
            links_free(around[side]);
    }
    candidate->shape.neighbours += grid->axes[a].extent == 2 ? MIN(directions, 1) : directions;
    return directions;
}

static Candidate *fit_faces(const Ledger *ledger, Grid grid)
{
    g_autoptr(Candidate) candidate =
        candidate_new((Shape){.kind = PATTERN_NEIGHBOURS, .grid = grid, .reach = 1});
    Shape *shape = &candidate->shape;
    int long_axes = 0, two_way = 0, periodic = 0;
    for (int a = 0; a < grid.dimensions; a++) {
        int directions = fit_axis(ledger, candidate, a);
        if (directions == 0)
            return NULL;
        long_axes += grid.axes[a].extent > 2;
        two_way += directions == 2;
        periodic += shape->grid.axes[a].is_periodic;
    }
    if (two_way == 0 && periodic == 0)
        shape->kind = PATTERN_WAVEFRONT;
    shape->is_one_way = two_way == 0 && periodic > 0;
    candidate->is_slight = long_axes <= 1 || grid_copies(&grid) > 1;
    return long_axes > 0 || grid_copies(&grid) == 1 ? g_steal_pointer(&candidate) : NULL;
}

/* Along an axis of 2, a rank has a neighbour on one side only, so the steps of one rank are counted. */
static void fit_diagonals(const Ledger *ledger, Candidate *candidate)
{
    Shape *shape = &candidate->shape;
    int steps = 1;
    for (int a = 0; a < shape->grid.dimensions; a++)
        steps *= 3;
    for (int code = 0; code < steps; code++) {
        Step step = {{0}};
        int moved = 0;
        bool is_from_middle = true;
        for (int a = 0, rest = code; a < shape->grid.dimensions; a++, rest /= 3) {
            step.along[a] = rest % 3 - 1;
            moved += step.along[a] != 0;
            is_from_middle &= step.along[a] >= 0 || shape->grid.axes[a].extent > 2;
        }
        Links *links = moved >= 2 ? try_step(ledger, &shape->grid, step, PART_BOTH) : NULL;
        /* A few pairs may talk for any reason, such as a reduction. */
        if (links && links->flows->len < 4 && shape->grid.places > 8)
            g_clear_pointer(&links, links_free);
        if (!links)
            continue;
        links->is_diagonal = shape->has_diagonals = true;
        shape->neighbours += is_from_middle;
        candidate_add(candidate, links);
    }
}

Candidate *grid_fit(const Ledger *ledger, Grid grid)
{
    Candidate *candidate = fit_faces(ledger, grid);
    if (candidate)
        fit_diagonals(ledger, candidate);
    return candidate;
}

Candidate *recognise_band(const Ledger *ledger)
{
    uint32_t ranks = ledger->traffic->ranks;
    Grid line = {.dimensions = 1, .axes = {{ranks, 1, false}}, .places = ranks};
    g_autoptr(Candidate) candidate = ranks >= 8 ? fit_faces(ledger, line) : NULL;
    if (!candidate || candidate->shape.neighbours < 2)
        return NULL;
    Shape *shape = &candidate->shape;
    for (int distance = 2; distance <= MOST_REACH && (uint32_t)distance <= ranks / 4; distance++) {
        g_autoptr(Links) down = try_step(ledger, &shape->grid, step_along(0, -distance), PART_BOTH);
        g_autoptr(Links) up = try_step(ledger, &shape->grid, step_along(0, distance), PART_BOTH);
        if (!down || !up)
            break;
        candidate_add(candidate, g_steal_pointer(&down));
        candidate_add(candidate, g_steal_pointer(&up));
        shape->reach = distance;
        shape->neighbours += 2;
    }
    return shape->reach > 1 ? g_steal_pointer(&candidate) : NULL;
}

typedef struct {
    GridAxis axis;
    double score;
} ScoredAxis;

static GArray *find_axes(const Ledger *ledger)
{
    uint32_t ranks = ledger->traffic->ranks;
    g_autoptr(GArray) divisors = divisors_of(ranks);
    GArray *axes = g_array_new(FALSE, FALSE, sizeof(ScoredAxis));
    for (guint s = 0; s < divisors->len; s++)
        for (guint e = divisors->len - 1; e > 0; e--) {
            GridAxis axis = {g_array_index(divisors, uint32_t, e), g_array_index(divisors, uint32_t, s),
                             false};
            if (ranks / axis.stride % axis.extent != 0)
                continue;
            g_autoptr(Candidate) line = candidate_new((Shape){.grid = {1, {axis}, ranks, NULL}});
            if (fit_axis(ledger, line, 0) > 0)
                g_array_append_val(axes, ((ScoredAxis){axis, line->score}));
        }
    return axes;
}

typedef struct {
    Grid grid;
    double score;
} ScoredGrid;

/* An axis starts where the one before it ends. */
static void chain_axes(const GArray *axes, ScoredGrid chain, ScoredGrid *best) // NOLINT(misc-no-recursion)
{
    int count = chain.grid.dimensions;
    bool has_long_axis = false;
    for (int a = 0; a < count; a++)
        has_long_axis |= chain.grid.axes[a].extent > 2;
    if (chain.score > best->score * (1 + 1e-6) && (has_long_axis || grid_copies(&chain.grid) == 1))
        *best = chain;
    for (guint i = 0; count < MOST_AXES && i < axes->len; i++) {
        ScoredAxis next = g_array_index(axes, ScoredAxis, i);
        if (count > 0 &&
            next.axis.stride != chain.grid.axes[count - 1].stride * chain.grid.axes[count - 1].extent)
            continue;
        ScoredGrid longer = chain;
        longer.grid.axes[longer.grid.dimensions++] = next.axis;
        longer.score += next.score;
        chain_axes(axes, longer, best);
    }
}

Candidate *recognise_grid(const Ledger *ledger)
{
    g_autoptr(GArray) axes = find_axes(ledger);
    ScoredGrid none = {.grid = {.places = ledger->traffic->ranks}}, best = none;
    chain_axes(axes, none, &best);
    return best.grid.dimensions > 0 ? grid_fit(ledger, best.grid) : NULL;
}
