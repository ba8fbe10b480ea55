/* Recognises the patterns that need no grid: all-to-all, broadcast, reduce, butterfly and transpose. */
#include <math.h>

#include "analysis/patterns/recognisers.h"

enum { ROOTS_TRIED = 4, LEAST_RANKS = 4, LEAST_TRANSPOSED = 6 };

GArray *divisors_of(uint32_t number)
{
    GArray *divisors = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t divisor = 1; divisor <= number; divisor++)
        if (number % divisor == 0)
            g_array_append_val(divisors, divisor);
    return divisors;
}

static Candidate *candidate_of(Shape shape, Links *links, const Ledger *ledger)
{
    g_autoptr(Candidate) candidate = candidate_new(shape);
    return candidate_add(candidate, links_judge(links, ledger)) ? g_steal_pointer(&candidate) : NULL;
}

static Candidate *try_group(const Ledger *ledger, GridAxis group)
{
    uint32_t ranks = ledger->traffic->ranks;
    if (0.9 * ranks * (group.extent - 1) > ledger->traffic->pairs)
        return NULL;
    Links *links = links_new();
    for (uint32_t source = 0; source < ranks && !links->is_hopeless; source++) {
        uint32_t first = source - grid_coordinate(group, source) * group.stride;
        for (uint32_t i = 0; i < group.extent; i++)
            if (first + i * group.stride != source)
                links_add(links, ledger, source, first + i * group.stride);
    }
    return candidate_of((Shape){.kind = PATTERN_ALL_TO_ALL, .group = group}, links, ledger);
}

Candidate *recognise_all_to_all(const Ledger *ledger)
{
    uint32_t ranks = ledger->traffic->ranks;
    return ranks >= 3 ? try_group(ledger, (GridAxis){ranks, 1, false}) : NULL;
}

/* Groups of three are rings, and are left to the grids. */
Candidate *recognise_groups(const Ledger *ledger)
{
    uint32_t ranks = ledger->traffic->ranks;
    g_autoptr(GArray) divisors = divisors_of(ranks);
    Candidate *best = NULL;
    for (guint s = 0; s < divisors->len; s++)
        for (guint e = 0; e + 1 < divisors->len; e++) {
            GridAxis group = {g_array_index(divisors, uint32_t, e), g_array_index(divisors, uint32_t, s),
                              false};
            if (group.extent >= LEAST_RANKS && ranks / group.stride % group.extent == 0)
                candidate_keep_better(&best, try_group(ledger, group), 1);
        }
    return best;
}

typedef enum { FAN_FLAT, FAN_LOWEST_BIT, FAN_HIGHEST_BIT } Fan;

static uint32_t parent_of(uint32_t rank, uint32_t root, Fan fan)
{
    if (fan == FAN_FLAT)
        return root;
    return fan == FAN_LOWEST_BIT ? rank & (rank - 1) : rank ^ 1U << (g_bit_storage(rank) - 1);
}

static Candidate *try_root(const Ledger *ledger, PatternKind kind, uint32_t root, Fan fan)
{
    Links *links = links_new();
    for (uint32_t rank = 0; rank < ledger->traffic->ranks && !links->is_hopeless; rank++) {
        if (rank == root)
            continue;
        uint32_t parent = parent_of(rank, root, fan);
        links_add(links, ledger, kind == PATTERN_BROADCAST ? parent : rank,
                  kind == PATTERN_BROADCAST ? rank : parent);
    }
    Candidate *candidate =
        candidate_of((Shape){.kind = kind, .root = root, .is_tree = fan != FAN_FLAT}, links, ledger);
    /* A butterfly holds both trees. */
    if (candidate)
        candidate->is_slight = fan != FAN_FLAT;
    return candidate;
}

static Candidate *recognise_root(const Ledger *ledger, PatternKind kind)
{
    const Traffic *traffic = ledger->traffic;
    if (traffic->ranks < LEAST_RANKS)
        return NULL;
    g_autofree double *bytes = g_new0(double, traffic->ranks);
    g_autofree uint32_t *partners = g_new0(uint32_t, traffic->ranks);
    for (uint32_t i = 0; i < traffic->pairs; i++) {
        uint32_t rank = kind == PATTERN_BROADCAST ? traffic->flows[i].source : traffic->flows[i].target;
        bytes[rank] += ledger->left[i];
        partners[rank]++;
    }
    for (uint32_t rank = 0; rank < traffic->ranks; rank++)
        bytes[rank] *= partners[rank] >= 0.9 * (traffic->ranks - 1);
    Candidate *best = NULL;
    for (int tried = 0; tried < ROOTS_TRIED; tried++) {
        uint32_t root = 0;
        for (uint32_t rank = 1; rank < traffic->ranks; rank++)
            root = bytes[rank] > bytes[root] ? rank : root;
        if (bytes[root] > 0)
            candidate_keep_better(&best, try_root(ledger, kind, root, FAN_FLAT), 1);
        bytes[root] = 0;
    }
    if (traffic->ranks >= 2 * LEAST_RANKS) {
        candidate_keep_better(&best, try_root(ledger, kind, 0, FAN_LOWEST_BIT), 1);
        candidate_keep_better(&best, try_root(ledger, kind, 0, FAN_HIGHEST_BIT), 1);
    }
    return best;
}

Candidate *recognise_broadcast(const Ledger *ledger)
{
    return recognise_root(ledger, PATTERN_BROADCAST);
}

Candidate *recognise_reduce(const Ledger *ledger)
{
    return recognise_root(ledger, PATTERN_REDUCE);
}

static Links *stage_of(const Ledger *ledger, uint32_t bit)
{
    Links *links = links_new();
    for (uint32_t rank = 0; rank < ledger->traffic->ranks; rank++)
        if ((rank ^ bit) < ledger->traffic->ranks)
            links_add(links, ledger, rank, rank ^ bit);
    return links;
}

/* Some stages lie wholly on a grid's pairs. Where the others carry the same, so do these. */
static void add_hidden_stages(const Ledger *ledger, Candidate *candidate)
{
    const Links *seen = candidate->links->pdata[0];
    for (guint i = 1; i < candidate->links->len; i++)
        if (fabsf(((const Links *)candidate->links->pdata[i])->level / seen->level - 1) > 0.1F)
            return;
    for (uint32_t bit = 1; bit < ledger->traffic->ranks; bit *= 2) {
        g_autoptr(Links) links = stage_of(ledger, bit);
        links->level = links->ceiling = seen->level;
        if (links->missing == 0 && links->spent == links->flows->len &&
            candidate_add(candidate, g_steal_pointer(&links)))
            candidate->shape.stages |= bit;
    }
}

Candidate *recognise_butterfly(const Ledger *ledger)
{
    uint32_t ranks = ledger->traffic->ranks;
    g_autoptr(Candidate) candidate = candidate_new((Shape){.kind = PATTERN_BUTTERFLY});
    for (uint32_t bit = 1; bit < ranks; bit *= 2) {
        Links *links = stage_of(ledger, bit);
        bool has_enough = links->flows->len >= ranks / 4;
        links->is_hopeless |= !has_enough && candidate->shape.stages != bit - 1;
        if (candidate_add(candidate, links_judge(links, ledger)))
            candidate->shape.stages |= bit;
    }
    if (candidate->links->len >= 2)
        add_hidden_stages(ledger, candidate);
    candidate->is_slight = candidate->links->len <= 2;
    /* A whole butterfly of up to 8 ranks is a grid of 2 x 2 x 2, which far more programs are. */
    bool is_small_grid = ranks <= 8 && candidate->shape.stages == ranks - 1;
    return candidate->links->len > 0 && ranks >= LEAST_RANKS && !is_small_grid ? g_steal_pointer(&candidate)
                                                                               : NULL;
}

/* Blocks of ranks, numbered row by row, send to those in the same place when numbered column by column. */
static Candidate *try_transpose(const Ledger *ledger, uint32_t columns, uint32_t block)
{
    uint32_t ranks = ledger->traffic->ranks, rows = MAX(ranks / block / columns, 1);
    Grid grid = {
        .dimensions = 2, .axes = {{columns, block, false}, {rows, block * columns, false}}, .places = ranks};
    Links *links = links_new();
    for (uint32_t rank = 0; rank < ranks && !links->is_hopeless; rank++) {
        uint32_t partner = grid_coordinate(grid.axes[0], rank) * rows + grid_coordinate(grid.axes[1], rank);
        if (partner != rank / block)
            links_add(links, ledger, rank, partner * block + rank % block);
    }
    links->is_hopeless |= links->flows->len < LEAST_TRANSPOSED;
    return candidate_of((Shape){.kind = PATTERN_TRANSPOSE, .grid = grid}, links, ledger);
}

/* Where the ranks are twice a square, codes such as NAS CG transpose pairs of them. */
Candidate *recognise_transpose(const Ledger *ledger)
{
    uint32_t ranks = ledger->traffic->ranks;
    g_autoptr(GArray) divisors = divisors_of(ranks);
    Candidate *best = NULL;
    for (guint i = 1; i + 1 < divisors->len; i++) {
        uint32_t columns = g_array_index(divisors, uint32_t, i);
        candidate_keep_better(&best, try_transpose(ledger, columns, 1), 1);
        if (ranks / columns == 2 * columns)
            candidate_keep_better(&best, try_transpose(ledger, columns, 2), 1);
    }
    return best;
}
