/* Fits a file system's bandwidths and rates, and chooses Lustre's stripes. */
#include "fit/ceiling.h"
#include "suites/files/parts.h"

/* More stripes load more servers and make every stat slower, so they must gain more than this. */
#define NEAR_BEST 0.95
#define MOST_FLUSH_SHARE 0.15

/* The median sample's, since a disk's best one is a burst into some cache or allowance. */
static double rate_of(const Series *series)
{
    return (series->bytes > 0 ? series->bytes : series->operations) / series_median_seconds(series);
}

static Series *fastest_of(const SeriesList *list)
{
    Series *fastest = NULL;
    for (guint i = 0; i < list->len; i++)
        if (!fastest || rate_of(list->pdata[i]) > rate_of(fastest))
            fastest = list->pdata[i];
    return fastest;
}

/* GPFS's own cache serves all that does not go by direct I/O, and MPI-IO does not. */
static bool may_come_from_memory(const Machine *machine, const Series *series)
{
    bool is_shared = g_strcmp0(series->variant, VARIANT_INDEPENDENT) == 0 ||
                     g_strcmp0(series->variant, VARIANT_COLLECTIVE) == 0;
    return g_str_has_suffix(series->kernel, KERNEL_READ) &&
           (g_strcmp0(facts_text(machine->hardware, "files.access"), ACCESS_CACHED) == 0 ||
            (is_shared && g_strcmp0(facts_text(machine->hardware, "files.system"), "GPFS") == 0));
}

static void judge_access(Figure *figure, const Machine *machine, const Series *series)
{
    const char *access = facts_text(machine->hardware, "files.access");
    if (g_strcmp0(access, ACCESS_MEMORY) == 0 && !figure->reason)
        figure->reason = "the file system lives in memory";
    if (may_come_from_memory(machine, series))
        figure_downgrade(figure, VERDICT_UNRESOLVED, "the reads may have come from memory, not from a disk");
}

static Figure figure_of(Machine *machine, Series *series)
{
    Figure judged = ceiling_of(machine, series, MEASURE_LATENCY);
    double rate = rate_of(series);
    Figure figure = {.value = rate,
                     .unit = series->bytes > 0 ? UNIT_BYTES_PER_SECOND : UNIT_PER_SECOND,
                     .verdict = judged.verdict,
                     .reason = judged.reason,
                     .threads = series->threads,
                     .ranks = series->ranks,
                     .best = rate * series_median_seconds(series) / series_best_seconds(series)};
    if (series->size > 0)
        figure.kernel = machine_text(machine, "%s", quantity_text(series->size, UNIT_BYTES).text);
    judge_access(&figure, machine, series);
    if (facts_number(series->parameters, PARAMETER_FLUSH_SHARE) > MOST_FLUSH_SHARE)
        figure_downgrade(&figure, VERDICT_UNRESOLVED,
                         "a flush takes too much of a sample; give the suite more seconds");
    return figure;
}

static Key threads_name(const Series *series)
{
    return key_of("%d", series->threads);
}

static void add_sizes(Machine *machine, const char *direction, const SeriesList *sizes)
{
    Series *fastest = fastest_of(sizes);
    /* The counts between one and all have one size, which need not be their best. */
    if (sizes->len < 2 && fastest->threads > 1)
        return;
    machine_add(machine, key_of("files.%s.bandwidth@threads=%d", direction, fastest->threads),
                figure_of(machine, fastest));
    if (sizes->len < 2)
        return;
    Curve *curve =
        machine_add_curve(machine, key_of("files.%s.sizes@threads=%d", direction, fastest->threads),
                          UNIT_BYTES, UNIT_BYTES_PER_SECOND);
    for (guint i = 0; i < sizes->len; i++)
        curve_add(curve, ((const Series *)sizes->pdata[i])->size, rate_of(sizes->pdata[i]));
}

/* At the size that the most counts have; of several such, at the largest. */
static void add_writers(Machine *machine, const char *direction, const SeriesList *transfers)
{
    g_autoptr(GPtrArray) sizes = series_group(transfers, series_size_name);
    const SeriesList *fullest = sizes->pdata[0];
    for (guint i = 1; i < sizes->len; i++)
        if (((const SeriesList *)sizes->pdata[i])->len >= fullest->len)
            fullest = sizes->pdata[i];
    Curve *curve =
        machine_add_curve(machine, key_of("files.%s.writers", direction), UNIT_COUNT, UNIT_BYTES_PER_SECOND);
    for (guint i = 0; i < fullest->len; i++)
        curve_add(curve, ((const Series *)fullest->pdata[i])->threads, rate_of(fullest->pdata[i]));
}

/* The roof is one node's, so what ranks reach counts for it only if they are all on that node. */
static void fit_transfers(Machine *machine, const SeriesList *own, const char *direction)
{
    g_autoptr(GPtrArray) transfers = series_select(own, (Series){.test = TEST_TRANSFER, .kernel = direction});
    g_autoptr(GPtrArray) on_ranks = series_select(own, (Series){.test = TEST_RANKS, .kernel = direction});
    Series *roof = fastest_of(transfers);
    if (!roof)
        return;
    for (guint i = 0; i < on_ranks->len; i++) {
        Series *series = on_ranks->pdata[i];
        if (facts_number(series->parameters, PARAMETER_NODES) == 1 && rate_of(series) > rate_of(roof) &&
            may_come_from_memory(machine, series) <= may_come_from_memory(machine, roof))
            roof = series;
    }
    machine_add(machine, key_of("files.%s.bandwidth", direction), figure_of(machine, roof));
    g_autoptr(GPtrArray) counts = series_group(transfers, threads_name);
    for (guint i = 0; i < counts->len; i++)
        add_sizes(machine, direction, counts->pdata[i]);
    add_writers(machine, direction, transfers);
}

static void fit_ranks(Machine *machine, const SeriesList *own, const char *sharing, const char *direction)
{
    g_autoptr(GPtrArray) list =
        series_select(own, (Series){.test = TEST_RANKS, .kernel = direction, .variant = sharing});
    if (list->len > 0)
        machine_add(machine, key_of("files.%s.%s.bandwidth", sharing, direction),
                    figure_of(machine, fastest_of(list)));
}

static void fit_operation(Machine *machine, const SeriesList *own, const char *operation)
{
    g_autoptr(GPtrArray) list = series_select(own, (Series){.test = TEST_OPERATION, .kernel = operation});
    int most = 0;
    for (guint i = 0; i < list->len; i++)
        most = MAX(most, ((const Series *)list->pdata[i])->threads);
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        machine_add(machine,
                    series->threads == most ? key_of("files.%s.rate", operation)
                                            : key_of("files.%s.rate@threads=%d", operation, series->threads),
                    figure_of(machine, series));
    }
}

static double stripe_count(const Series *series)
{
    return facts_number(series->parameters, PARAMETER_STRIPE_COUNT);
}

static double stripe_size(const Series *series)
{
    return facts_number(series->parameters, PARAMETER_STRIPE_SIZE);
}

static Key stripes_name(const Series *series)
{
    return key_of("files.stripes.%.0f", stripe_size(series));
}

static Series *choose_stripes(const SeriesList *list)
{
    Series *chosen = fastest_of(list);
    double enough = NEAR_BEST * rate_of(chosen);
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        bool is_smaller = stripe_count(series) == stripe_count(chosen)
                              ? stripe_size(series) < stripe_size(chosen)
                              : stripe_count(series) < stripe_count(chosen);
        if (is_smaller && rate_of(series) >= enough)
            chosen = series;
    }
    return chosen;
}

static void add_stripe_choice(Machine *machine, Series *chosen)
{
    Figure figure = figure_of(machine, chosen);
    if (g_str_equal(chosen->variant, VARIANT_UNCONFIRMED))
        figure_downgrade(&figure, VERDICT_UNRESOLVED, "Lustre did not say whether MPI-IO followed the hints");
    if (chosen->is_cut_short)
        figure_downgrade(&figure, VERDICT_UNRESOLVED, "the sweep of the stripes did not finish");
    machine_add(machine, key_of("files.stripe.bandwidth"), figure);
    Figure choice = {.value = stripe_count(chosen),
                     .unit = UNIT_COUNT,
                     .verdict = figure.verdict,
                     .reason = figure.reason,
                     .ranks = figure.ranks};
    machine_add(machine, key_of("files.stripe.count"), choice);
    choice.value = stripe_size(chosen);
    choice.unit = UNIT_BYTES;
    machine_add(machine, key_of("files.stripe.size"), choice);
}

static void fit_stripes(Machine *machine, const SeriesList *own)
{
    g_autoptr(GPtrArray) list = series_select(own, (Series){.test = TEST_STRIPES});
    for (guint i = list->len; i-- > 0;)
        if (!(stripe_count(list->pdata[i]) >= 1 && stripe_size(list->pdata[i]) >= 1))
            g_ptr_array_remove_index(list, i);
    g_autoptr(GPtrArray) sizes = series_group(list, stripes_name);
    for (guint i = 0; i < sizes->len; i++) {
        const SeriesList *counts = sizes->pdata[i];
        Curve *curve =
            machine_add_curve(machine, stripes_name(counts->pdata[0]), UNIT_COUNT, UNIT_BYTES_PER_SECOND);
        for (guint k = 0; k < counts->len; k++)
            curve_add(curve, stripe_count(counts->pdata[k]), rate_of(counts->pdata[k]));
    }
    if (list->len > 0)
        add_stripe_choice(machine, choose_stripes(list));
}

void fit_files(Machine *machine, const SeriesList *own)
{
    for (const FilesName *direction = files_directions; direction->word; direction++) {
        fit_transfers(machine, own, direction->word);
        for (const FilesName *sharing = files_sharings; sharing->word; sharing++)
            fit_ranks(machine, own, sharing->word, direction->word);
    }
    for (const FilesName *operation = files_operations; operation->word; operation++)
        fit_operation(machine, own, operation->word);
    fit_stripes(machine, own);
}
