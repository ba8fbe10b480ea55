/* Subtracts the reference from each construct's time, and derives the least work that pays. */
#include <math.h>

#include "drivers/openmp/settings.h"
#include "fit/typical.h"
#include "suites/openmp/parts.h"

/* The reference and a construct do not run at the same moment, nor at quite the same clock. */
#define REFERENCE_ERROR 0.02

static Figure cost_of(Machine *machine, Series *construct, const Series *reference)
{
    Figure figure = typical_of(machine, construct);
    double delays = facts_number(construct->parameters, PARAMETER_DELAYS) / MAX(construct->operations, 1);
    double subtracted = reference ? delays * series_median_seconds(reference) : NAN;
    if (figure.value - subtracted > REFERENCE_ERROR * subtracted) {
        typical_scale(&figure, 1 - subtracted / figure.value);
        return figure;
    }
    figure.value = NAN;
    figure.verdict = VERDICT_NONE;
    figure_downgrade(&figure, VERDICT_UNRESOLVED,
                     isnan(subtracted) ? "its reference loop was not measured"
                                       : "its cost is too small to tell from the reference loop");
    return figure;
}

static void add_point(Machine *machine, Key key, double x, double seconds)
{
    Curve *curve = (Curve *)machine_curve(machine, key);
    curve_add(curve ? curve : machine_add_curve(machine, key, UNIT_COUNT, UNIT_SECONDS), x, seconds);
}

static void add_construct(Machine *machine, const SeriesList *references, Series *construct, int whole)
{
    double chunk = facts_number(construct->parameters, PARAMETER_CHUNK);
    Key key = chunk > 0 ? key_of("openmp.%s.chunk%.0f", construct->kernel, chunk)
                        : key_of("openmp.%s", construct->kernel);
    const KeyRow *row = vocabulary_find(machine->vocabulary, key.text).row;
    if (!row || row->unit != UNIT_SECONDS || construct->threads < 1)
        return;
    Figure cost =
        cost_of(machine, construct, series_fastest_of(references, (Series){.threads = construct->threads}));
    if (!(chunk > 1))
        add_point(machine, key, construct->threads, cost.value);
    if (chunk > 0 && construct->threads == whole)
        add_point(machine, key_of("openmp.%s", construct->kernel), chunk, cost.value);
    /* A team of one has no one to wait for, so most of its costs are below what can be resolved. */
    if (construct->threads > 1)
        machine_add(machine,
                    construct->threads == whole ? key : key_of("%s@threads=%d", key.text, construct->threads),
                    cost);
}

/* A loop of serial time w takes w / p + cost on p threads. Tasks of time w take (w + cost) / p each. */
static void add_least_work(Machine *machine, const char *construct, double shares, int threads)
{
    const Figure *cost = machine_figure(machine, key_of("openmp.%s", construct));
    if (!cost || threads < 2)
        return;
    Figure work = *cost;
    typical_scale(&work, shares / (threads - 1));
    machine_add(machine, key_of("openmp.%s.least_work", construct), work);
}

void openmp_fit(Machine *machine, const SeriesList *own)
{
    g_autoptr(GPtrArray) references = series_select(own, (Series){.test = TEST_DELAY}),
                         constructs = series_select(own, (Series){.test = TEST_CONSTRUCT});
    int whole = 0;
    for (guint i = 0; i < constructs->len; i++)
        whole = MAX(whole, ((const Series *)constructs->pdata[i])->threads);
    for (guint i = 0; i < constructs->len; i++)
        add_construct(machine, references, constructs->pdata[i], whole);
    add_least_work(machine, "parallel_for", whole, whole);
    add_least_work(machine, "task", 1, whole);
}
