/* Joins likwid's runs by region and node, and makes a point of each. */
#include <math.h>

#include "formats/points/likwid.h"

enum { MOST_REPEATS = 1000 };

typedef struct {
    char *name;
    guint repeat; /* how many of the same name came before */
    LikwidCounts counts;
} Region;

typedef struct {
    GPtrArray *regions;
    GHashTable *namesakes; /* from a name and a node's position to the array of its regions */
} Joiner;

/* The halves in Total's order, with the groups that count them. */
static const struct {
    Total whole;
    const char *groups;
} halves[] = {
    {BYTES_MEMORY, "MEM1 and MEM2"},
    {BYTES_MEMORY, "the groups for memory reads and writes"},
    {BYTES_L2, "L2LOAD and L2STORE"},
};

static void region_free(void *region)
{
    g_free(((Region *)region)->name);
    g_free(region);
}

static double flops_of(const LikwidCounts *counts)
{
    double flops = NAN;
    for (int i = FLOPS_DP; i < FLOPS_ANY; i++)
        if (!isnan(counts->totals[i]))
            flops = fmax(flops, 0) + counts->totals[i];
    return isnan(flops) ? counts->totals[FLOPS_ANY] : flops;
}

static const char *precision_of(const LikwidCounts *counts)
{
    static const char *const words[FLOPS_ANY] = {"fp64", "fp32", "fp16"};
    const char *precision = counts->precision;
    double most = -1;
    for (int i = FLOPS_DP; i < FLOPS_ANY; i++)
        if (counts->totals[i] > most) {
            most = counts->totals[i];
            precision = words[i];
        }
    return precision;
}

/* Flops of any precision are the same flops again, whichever group counted them. */
static bool overlap(const LikwidCounts *a, const LikwidCounts *b)
{
    for (int i = 0; i < TOTALS; i++)
        if (!isnan(a->totals[i]) && !isnan(b->totals[i]))
            return true;
    return !isnan(flops_of(a) + b->totals[FLOPS_ANY]) || !isnan(a->totals[FLOPS_ANY] + flops_of(b));
}

/* The time is that of the run that counted most of the flops. */
static void join(LikwidCounts *region, const LikwidCounts *group)
{
    if (flops_of(group) > fmax(flops_of(region), -1)) {
        region->seconds = group->seconds;
        region->precision = group->precision;
        region->threads = group->threads;
    }
    for (int i = 0; i < TOTALS; i++)
        region->totals[i] = fmax(region->totals[i], group->totals[i]);
}

/* A group that has a whole also lists its parts, which must not be taken for another group's halves. */
static LikwidCounts without_parts(LikwidCounts counts)
{
    for (int i = BYTES_LOW_CHANNELS; i < TOTALS; i++) {
        Total whole = halves[(i - BYTES_LOW_CHANNELS) / 2].whole;
        if (!isnan(counts.totals[whole]) || (whole == BYTES_MEMORY && !isnan(counts.totals[BYTES_HBM])))
            counts.totals[i] = NAN;
    }
    return counts;
}

/* A group joins the first region of its name that lacks all its counts. So a second run of the same group is
 * a new point, and the second runs of two groups find each other. Nodes pair up by position, since two jobs
 * get different ones. */
static bool join_group(const LikwidGroup *group, void *data, GError **error)
{
    Joiner *joiner = data;
    LikwidCounts counts = without_parts(group->counts);
    g_autofree char *key = g_strdup_printf("%u of %u: %s", group->node, group->nodes, group->region);
    GPtrArray *namesakes = g_hash_table_lookup(joiner->namesakes, key);
    if (!namesakes)
        g_hash_table_insert(joiner->namesakes, g_steal_pointer(&key), namesakes = g_ptr_array_new());
    for (guint i = 0; i < namesakes->len; i++) {
        Region *region = namesakes->pdata[i];
        if (!overlap(&region->counts, &counts)) {
            join(&region->counts, &counts);
            return true;
        }
    }
    if (joiner->regions->len == POINTS_MOST || namesakes->len == MOST_REPEATS)
        return error_set(error, STATUS_BAD_INPUT, "the limit is %d regions, and %d runs of one", POINTS_MOST,
                         MOST_REPEATS);
    Region *region = g_new(Region, 1);
    *region = (Region){g_strconcat(group->region, group->nodes > 1 ? " on " : NULL, group->host, NULL),
                       namesakes->len, counts};
    g_ptr_array_add(joiner->regions, region);
    g_ptr_array_add(namesakes, region);
    return true;
}

/* Returns the groups of a level that has only one half, or NULL. */
static const char *join_halves(LikwidCounts *counts)
{
    const char *needed = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++) {
        const double *half = &counts->totals[BYTES_LOW_CHANNELS + 2 * i];
        double *whole = &counts->totals[halves[i].whole];
        if (isnan(*whole) && isnan(half[0]) != isnan(half[1]))
            needed = halves[i].groups;
        *whole = isnan(*whole) ? half[0] + half[1] : *whole;
    }
    return needed;
}

static const char *lack_of(const AppPoint *point, const PointsOptions *options)
{
    if (isnan(point->flops) && options->flops_row)
        return "it has no flop count in a row that --flops-row names";
    if (isnan(point->flops))
        return "it has no flop count; add a likwid run with -g FLOPS_DP, FLOPS_SP or FLOPS";
    if (point->levels == 0)
        return "it has no byte count; add a likwid run with -g MEM, L3 or L2";
    if (!(point->rate > 0))
        return point->seconds > 0 ? "it has no flops" : "it has no run time";
    return NULL;
}

static bool add_point(const Region *region, const PointsReading *reading, GError **error)
{
    static const char *const levels[] = {"l2", "l3", "hbm", "dram"};
    LikwidCounts counts = region->counts;
    const char *needed = join_halves(&counts);
    g_autofree char *numbered = g_strdup_printf("%s (run %u)", region->name, region->repeat + 1);
    AppPoint point = {.name = region->repeat ? numbered : region->name,
                      .flops = flops_of(&counts),
                      .seconds = counts.seconds,
                      .rate = flops_of(&counts) / counts.seconds,
                      .counting = COUNTING_TRAFFIC,
                      .precision = precision_of(&counts),
                      .threads = counts.threads};
    for (int i = BYTES_L2; i <= BYTES_MEMORY; i++)
        if (!isnan(counts.totals[i]))
            point_add_level(&point, levels[i - BYTES_L2], point.flops / counts.totals[i]);
    Text name = point_short_name(point.name, 40);
    const char *lack = lack_of(&point, &reading->options);
    if (needed)
        points_note(reading->points,
                    "\"%s\" has only a part of one level's bytes, which is left out; run both %s.", name.text,
                    needed);
    if (lack)
        points_note(reading->points, "\"%s\" is left out: %s.", name.text, lack);
    return lack || points_add(reading->points, point, error);
}

bool points_read_likwid(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func(region_free);
    g_autoptr(GHashTable) namesakes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (size_t i = 0; i < count; i++)
        if (!likwid_visit(&texts[i], reading, join_group, &(Joiner){regions, namesakes}, error))
            return false;
    if (regions->len == 0)
        points_note(reading->points,
                    "likwid's output has no table by thread with the whole of a flop rate or of a level's "
                    "bandwidth; run it with -g MEM_DP, or with FLOPS_DP and MEM.");
    for (guint i = 0; i < regions->len; i++)
        if (!add_point(regions->pdata[i], reading, error))
            return false;
    return true;
}
