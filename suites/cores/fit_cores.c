/* Fits the matrix of pairs, its tiers and the cost of false sharing. */
#include <math.h>
#include <string.h>

#include "base/statistics.h"
#include "drivers/cpu/cores/settings.h"
#include "fit/typical.h"
#include "suites/cores/groups.h"
#include "suites/cores/parts.h"

/* -1 for anything that is not a CPU's number. */
static int cpu_of(const Series *pair, const char *end)
{
    double number = facts_number(pair->parameters, end);
    return number >= 0 && number <= G_MAXINT ? (int)number : -1;
}

static int by_number(const void *a, const void *b)
{
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static guint row_of(const Matrix *matrix, const Series *pair, const char *end)
{
    int cpu = cpu_of(pair, end);
    const int *rows = &g_array_index(matrix->rows, int, 0),
              *found = bsearch(&cpu, rows, matrix->rows->len, sizeof cpu, by_number);
    return found ? (guint)(found - rows) : 0;
}

/* A cell has too few samples for quarters, so its verdict comes from their scatter. */
static MatrixCell cell_of(Machine *machine, Series *pair)
{
    Figure figure = typical_of(machine, pair);
    g_autoptr(GArray) seconds = numbers_new();
    for (guint i = 0; i < pair->timings->len; i++)
        numbers_add(seconds, g_array_index(pair->timings, Timing, i).seconds);
    for (int quarter = 1; quarter <= 3; quarter += 2)
        figure_widen(&figure,
                     figure.value * numbers_quantile(seconds, quarter / 4.0) / numbers_median(seconds),
                     "its samples disagree");
    return (MatrixCell){figure.value, figure.verdict, figure.reason};
}

/* Takes the pairs that the matrix cannot hold out of the list. */
static Matrix *add_matrix(Machine *machine, SeriesList *pairs)
{
    Matrix *matrix = machine_add_matrix(machine, key_of(CORE_TO_CORE_KEY), UNIT_SECONDS, "from", "to");
    for (guint i = pairs->len; i-- > 0;) {
        int one = cpu_of(pairs->pdata[i], PARAMETER_FROM), other = cpu_of(pairs->pdata[i], PARAMETER_TO);
        MatrixCell cell = cell_of(machine, pairs->pdata[i]);
        if (one < 0 || other < 0 || one == other || !matrix_set(matrix, one, other, cell) ||
            !matrix_set(matrix, other, one, cell))
            g_ptr_array_remove_index_fast(pairs, i);
    }
    return matrix;
}

static void add_partition(Machine *machine, Key key, const Matrix *matrix, const Partition *partition)
{
    Curve *curve = machine_add_curve(machine, key, UNIT_COUNT, UNIT_COUNT);
    for (guint row = 0; row < partition->len; row++)
        curve_add(curve, matrix_number(matrix->rows, row),
                  matrix_number(matrix->rows, partition_first(partition, row)));
}

/* Neighbours in the topology are always among the pairs, so these link each of hwloc's groups. */
static void add_reported(Machine *machine, const Matrix *matrix, const SeriesList *pairs, const char *kind)
{
    g_autoptr(GArray) partition = partition_new(matrix->rows->len);
    for (guint i = 0; i < pairs->len; i++) {
        const Series *pair = pairs->pdata[i];
        if (strstr(pair->variant, kind))
            partition_join(partition, row_of(matrix, pair, PARAMETER_FROM),
                           row_of(matrix, pair, PARAMETER_TO));
    }
    if (partition_count(partition) < partition->len)
        add_partition(machine, key_of(REPORTED_KEY, kind), matrix, partition);
}

static double pairs_within(const Partition *partition)
{
    g_autofree guint *sizes = g_new0(guint, partition->len);
    double pairs = 0;
    for (guint row = 0; row < partition->len; row++)
        pairs += sizes[partition_first(partition, row)]++;
    return pairs;
}

/* Near pairs are measured more often than far ones, so those of a tier together stand for all that it has. */
static void add_weights(Curve *weights, const SeriesList *measured, double all)
{
    for (guint i = 0; i < measured->len; i++) {
        const Series *pair = measured->pdata[i];
        curve_add(weights, series_median_seconds(pair) / MAX(pair->operations, 1), all / measured->len);
    }
}

static double weighted_median(const Curve *weights, double total)
{
    guint i = 0;
    for (double below = 0; i + 1 < weights->points->len && (below += curve_point(weights, i).y) < total / 2;)
        i++;
    return curve_point(weights, i).x;
}

/* Returns the time of the node's median pair. */
static double add_tiers(Machine *machine, const Matrix *matrix, const SeriesList *pairs)
{
    g_autoptr(Curve) weights = curve_new(UNIT_SECONDS, UNIT_COUNT);
    double counted = 0;
    g_autoptr(GPtrArray) tiers = groups_find(matrix), left = series_select(pairs, (Series){0});
    for (int tier = 1; tier <= (int)tiers->len; tier++) {
        const Partition *partition = tiers->pdata[tier - 1];
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        for (guint i = left->len; i-- > 0;)
            if (partition_first(partition, row_of(matrix, left->pdata[i], PARAMETER_FROM)) ==
                partition_first(partition, row_of(matrix, left->pdata[i], PARAMETER_TO)))
                g_ptr_array_add(own, g_ptr_array_remove_index_fast(left, i));
        if (own->len == 0)
            continue;
        add_weights(weights, own, pairs_within(partition) - counted);
        counted = pairs_within(partition);
        Figure latency = typical_of_list(machine, own);
        machine_add(machine, key_of(TIER_KEY ".latency", tier), latency);
        machine_add(machine, key_of(TIER_KEY ".groups", tier),
                    (Figure){.value = partition_count(partition),
                             .unit = UNIT_COUNT,
                             .verdict = latency.verdict,
                             .reason = latency.reason});
        add_partition(machine, key_of(TIER_KEY, tier), matrix, partition);
    }
    return weighted_median(weights, counted);
}

static void fit_pairs(Machine *machine, const SeriesList *own)
{
    g_autoptr(GPtrArray) pairs = series_select(own, (Series){.test = TEST_CORE_TO_CORE});
    const Matrix *matrix = pairs->len > 0 ? add_matrix(machine, pairs) : NULL;
    if (pairs->len == 0)
        return;
    Figure median = typical_of_list(machine, pairs);
    median.threads = 0;
    typical_scale(&median, add_tiers(machine, matrix, pairs) / median.value);
    machine_add(machine, key_of(CORE_TO_CORE_KEY), median);
    for (SharedKind kind = 0; kind < SHARED_KINDS; kind++)
        add_reported(machine, matrix, pairs, shared_kind_names[kind]);
}

static void fit_false_sharing(Machine *machine, const SeriesList *own, const char *update)
{
    g_autoptr(GPtrArray) cases = series_select(own, (Series){.test = TEST_FALSE_SHARING, .variant = update});
    Key key = key_of("cpu.false_sharing.%s", update);
    Curve *curve = NULL;
    for (guint i = 0; i < cases->len; i++) {
        Series *series = cases->pdata[i];
        double stride = facts_number(series->parameters, PARAMETER_STRIDE);
        if (!(stride > 0))
            continue;
        Figure figure = typical_of(machine, series);
        curve = curve ? curve : machine_add_curve(machine, key, UNIT_BYTES, UNIT_SECONDS);
        curve_add(curve, stride, figure.value);
        if (stride == ADJACENT_STRIDE)
            machine_add(machine, key, figure);
        if (stride == PADDED_STRIDE)
            machine_add(machine, key_of("%s.padded", key.text), figure);
    }
}

void cores_fit(Machine *machine, const SeriesList *own)
{
    fit_pairs(machine, own);
    fit_false_sharing(machine, own, VARIANT_PLAIN_UPDATE);
    fit_false_sharing(machine, own, VARIANT_ATOMIC_UPDATE);
}
