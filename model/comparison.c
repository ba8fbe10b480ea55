/* The rules for ratios, noise and warnings in a comparison. */
#include "model/comparison.h"

#include <math.h>
#include <string.h>

#include "model/selection.h"

/* Samples of one run can agree more closely than two runs do. */
#define LEAST_NOISE 0.02

const char *const outcome_names[] = {"within noise",      "better",        "worse",
                                     "too noisy to tell", "noise unknown", "unresolved",
                                     "not ranked",        "only in A",     "only in B"};

static bool is_picked(const char *key, char *const *patterns)
{
    for (char *const *pattern = patterns; pattern && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, key))
            return true;
    return !patterns;
}

/* How far another run's value may lie from this one towards `other`, as a part of the larger. A figure from a
 * release without ranges has only its spread, which says little once it is large. */
static double reach(const Figure *figure, double other)
{
    if (!figure->has_range)
        return figure->median > 0 ? CLAMP(figure->spread, LEAST_NOISE, STABLE_RANGE) : NAN;
    return other < figure->value ? 1 - figure->low / figure->value : 1 - figure->value / figure->high;
}

static Outcome outcome_of(const Difference *difference, const Figure *a, const Figure *b)
{
    if (!a || !b)
        return a ? OUTCOME_ONLY_A : OUTCOME_ONLY_B;
    if (isnan(difference->ratio) || MAX(a->verdict, b->verdict) == VERDICT_UNRESOLVED)
        return OUTCOME_UNRESOLVED;
    if (!figure_is_ranked(a))
        return OUTCOME_NOT_RANKED;
    if (isnan(difference->noise))
        return OUTCOME_NOISE_UNKNOWN;
    double gap = 1 - fmin(difference->ratio, 1 / difference->ratio);
    if (gap > difference->noise)
        return difference->ratio > 1 ? OUTCOME_BETTER : OUTCOME_WORSE;
    return gap > STABLE_RANGE || difference->fails ? OUTCOME_TOO_NOISY : OUTCOME_WITHIN_NOISE;
}

/* `named` is whichever of the two gives the key. */
static void add_difference(Comparison *comparison, const Figure *named, const Figure *a, const Figure *b)
{
    Difference difference = {.key = named->key,
                             .unit = named->unit,
                             .a = a ? a->value : NAN,
                             .b = b ? b->value : NAN,
                             .noise = NAN};
    difference.ratio =
        named->unit == UNIT_SECONDS ? difference.a / difference.b : difference.b / difference.a;
    if (difference.a == difference.b)
        difference.ratio = 1;
    if (a && b)
        difference.noise = fmax(reach(a, b->value), reach(b, a->value));
    /* Other figures come and go between healthy runs, with nodes, counts and kernels. */
    bool is_lost = figure_is(named, KEY_MAIN) && !key_qualifiers(named->key)[0] && !isnan(difference.a) &&
                   isnan(difference.b);
    difference.fails = comparison->threshold > 0 && figure_is_ranked(named) &&
                       (is_lost || difference.ratio < comparison->threshold);
    difference.outcome = outcome_of(&difference, a, b);
    comparison->shared += isnan(difference.ratio) ? 0 : 1;
    g_array_append_val(comparison->differences, difference);
}

G_GNUC_PRINTF(2, 3) static void add_warning(Comparison *comparison, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!g_ptr_array_find_with_equal_func(comparison->warnings, sentence, g_str_equal, NULL))
        g_ptr_array_add(comparison->warnings, g_steal_pointer(&sentence));
}

static void check_conditions(Comparison *comparison, const Figure *a, const Figure *b)
{
    if (a->threads && b->threads && a->threads != b->threads)
        add_warning(comparison, "The thread counts differ: %d in A, %d in B.", a->threads, b->threads);
    if (a->ranks && b->ranks && a->ranks != b->ranks)
        add_warning(comparison, "The rank counts differ: %d in A, %d in B.", a->ranks, b->ranks);
    if (a->counting && b->counting && a->counting != b->counting)
        add_warning(comparison, "%s counts bytes differently: %s in A, %s in B.", a->key,
                    counting_names[a->counting], counting_names[b->counting]);
    if ((a->source == SOURCE_INFERRED) != (b->source == SOURCE_INFERRED))
        add_warning(comparison, "The levels of %s are inferred, so equal names may be different levels.",
                    a->source == SOURCE_INFERRED ? "A" : "B");
}

static void check_facts(Comparison *comparison, const char *kind, const Facts *a, const Facts *b,
                        char *const *patterns)
{
    for (guint i = 0; i < a->len; i++) {
        const Fact *fact = a->pdata[i];
        const char *other = facts_text(b, fact->key);
        if (other && is_picked(fact->key, patterns) && !g_str_equal(fact->text, other))
            add_warning(comparison, "The %s differ: %s is %s in A and %s in B.", kind, fact->key, fact->text,
                        other);
    }
}

static void check_runs(Comparison *comparison, const Machine *a, const Machine *b)
{
    check_facts(comparison, "settings", a->settings, b->settings, NULL);
    check_facts(comparison, "builds", a->provenance, b->provenance, (char *[]){"rafter", "*.compiler", NULL});
    if ((a->settings->len == 0) != (b->settings->len == 0))
        add_warning(comparison, "%s records no settings, so it may have been measured another way.",
                    a->settings->len ? "B" : "A");
    if (a->partial)
        add_warning(comparison, "A is a partial run.");
    if (b->partial)
        add_warning(comparison, "B is a partial run.");
}

static const Figure *counterpart(const Machine *machine, const Figure *figure)
{
    const Figure *other = machine_figure(machine, key_of("%s", figure->key));
    return other && other->unit == figure->unit ? other : NULL;
}

Comparison *comparison_new(const Machine *a, const Machine *b, char *const *patterns, double threshold)
{
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){.threshold = threshold,
                               .differences = g_array_new(FALSE, FALSE, sizeof(Difference)),
                               .warnings = g_ptr_array_new_with_free_func(g_free)};
    check_runs(comparison, a, b);
    for (guint i = 0; i < a->figures->len; i++) {
        const Figure *figure = a->figures->pdata[i], *other = counterpart(b, figure);
        if (!is_picked(figure->key, patterns))
            continue;
        add_difference(comparison, figure, figure, other);
        if (other)
            check_conditions(comparison, figure, other);
    }
    for (guint i = 0; i < b->figures->len; i++) {
        const Figure *figure = b->figures->pdata[i], *other = counterpart(a, figure);
        /* A's figure has another key where its bare one answers to B's @threads=N. */
        if (is_picked(figure->key, patterns) && !(other && g_str_equal(other->key, figure->key)))
            add_difference(comparison, figure, other, figure);
    }
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    g_array_unref(comparison->differences);
    g_ptr_array_unref(comparison->warnings);
    g_free(comparison);
}
