/* Recognises a pattern, subtracts it and searches on in the rest, after Roth, Meredith and Vetter. */
#include <math.h>
#include <stdlib.h>

#include "analysis/patterns/found.h"
#include "analysis/patterns/recognisers.h"

enum { MOST_PAIRS_FOR_TWO_PATHS = 1 << 18 };

#define LEAST_SHARE 1e-4
/* A later family must be this much better, so that of two names for the same pairs the plainer one wins. */
#define MARGIN 1.02
/* What one more pattern has to explain before a path with it counts as the better. */
#define PATTERN_COST 0.005

static Recogniser *const floors[] = {recognise_all_to_all, recognise_groups, recognise_broadcast,
                                     recognise_reduce, NULL};
static Recogniser *const everything[] = {
    recognise_all_to_all, recognise_groups, recognise_butterfly, recognise_broadcast,       recognise_reduce,
    recognise_transpose,  recognise_band,   recognise_grid,      recognise_renumbered_grid, NULL};

static bool is_credible(const Ledger *ledger, const Candidate *candidate)
{
    /* A tree's way up and its way down are two patterns, and each is half. */
    double least = candidate->shape.is_tree ? 0.45 : candidate->is_slight ? 0.6 : 0;
    if (shape_has_neighbours(&candidate->shape))
        least = MAX(least, 0.1);
    return candidate->bytes >= LEAST_SHARE * ledger->bytes &&
           candidate->bytes >= least * ledger->bytes_left && ledger_stands_out(ledger, candidate);
}

static bool enter_best(Ledger *ledger, Recogniser *const *recognisers)
{
    g_autoptr(Candidate) best = NULL;
    for (; *recognisers && !(best && MARGIN * best->score >= ledger->bytes_left); recognisers++) {
        g_autoptr(Candidate) candidate = (*recognisers)(ledger);
        if (candidate && is_credible(ledger, candidate))
            candidate_keep_better(&best, g_steal_pointer(&candidate), MARGIN);
    }
    if (best)
        ledger_enter(ledger, best);
    return best != NULL;
}

static void search(Ledger *ledger, Recogniser *const *recognisers)
{
    while (ledger->count < MOST_PATTERNS && ledger->bytes_left > LEAST_SHARE * ledger->bytes &&
           enter_best(ledger, recognisers))
        continue;
}

static double merit_of(const Ledger *ledger)
{
    return ledger->score - PATTERN_COST * ledger->bytes * ledger->count;
}

/* All-to-alls and roots lie under other patterns and would pass for a grid's diagonals or its way around, so
 * one path takes them first. But on a few ranks a grid with diagonals fills the matrix too, so the other goes
 * by size alone. */
static Ledger *best_path(const Traffic *traffic)
{
    g_autoptr(Ledger) first = ledger_new(traffic);
    search(first, floors);
    int floor_count = first->count;
    search(first, everything);
    if (floor_count == 0 || traffic->pairs > MOST_PAIRS_FOR_TWO_PATHS)
        return g_steal_pointer(&first);
    g_autoptr(Ledger) second = ledger_new(traffic);
    search(second, everything);
    bool is_simpler = second->count < first->count && first->count > floor_count;
    double lead = is_simpler ? 0 : (MARGIN - 1) * first->bytes;
    return merit_of(second) > merit_of(first) + lead ? g_steal_pointer(&second) : g_steal_pointer(&first);
}

static int largest_first(const void *a, const void *b)
{
    const Pattern *first = a, *second = b;
    if (first->bytes != second->bytes)
        return first->bytes > second->bytes ? -1 : 1;
    return (int)first->shape.kind - (int)second->shape.kind;
}

Patterns *patterns_find(const Traffic *traffic)
{
    g_autoptr(Ledger) ledger = best_path(traffic);
    ledger_close(ledger);
    Patterns *patterns = g_new0(Patterns, 1);
    *patterns = (Patterns){.ranks = traffic->ranks,
                           .bytes = ledger->bytes,
                           .residual_bytes = ledger->bytes_left,
                           .count = ledger->count};
    for (int i = 0; i < patterns->count; i++)
        patterns->patterns[i] = ledger->patterns[i];
    ledger->count = 0;
    qsort(patterns->patterns, (size_t)patterns->count, sizeof(Pattern), largest_first);
    return patterns;
}

void patterns_free(Patterns *patterns)
{
    for (int i = 0; patterns && i < patterns->count; i++)
        g_clear_pointer(&patterns->patterns[i].shape.grid.ranks, g_array_unref);
    g_free(patterns);
}

double patterns_residual(const Patterns *patterns)
{
    return patterns->bytes > 0 ? patterns->residual_bytes / patterns->bytes : NAN;
}
