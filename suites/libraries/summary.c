/* The summary of a BLAS, and what is amiss with it. */
#include <math.h>

#include "drivers/libraries/settings.h"
#include "model/roofline.h"
#include "suites/libraries/parts.h"

/* Of the FMA ceiling on one thread. Netlib's loops stay under the first, and a tuned library passes the
 * second. */
#define REFERENCE_SHARE 0.25
#define TUNED_SHARE 0.55

static const Figure *part_of(const Machine *machine, const Figure *rate, const char *name)
{
    return machine_figure(machine,
                          key_of("%s.%s%s", key_stem(rate->key).text, name, key_qualifiers(rate->key)));
}

static double best_order(const Machine *machine, const Figure *rate)
{
    const Curve *curve = machine_curve(machine, key_of("%s", rate->key));
    Point best = {NAN, 0};
    for (guint i = 0; curve && i < curve->points->len; i++)
        best = curve_point(curve, i).y > best.y ? curve_point(curve, i) : best;
    return best.x;
}

static void add_row(Summary *summary, Table *table, const Figure *rate)
{
    const Machine *machine = summary->machine;
    const Figure *share = part_of(machine, rate, "share");
    Text name = roof_word_label(key_word(rate->key, 1).text);
    Text label = rate->threads
                     ? text_of("%s on %d thread%s", name.text, rate->threads, rate->threads == 1 ? "" : "s")
                     : name;
    table_row(table, "%s", label.text);
    summary_value(table, rate);
    summary_trust(summary, table, label.text, rate);
    summary_value(table, share);
    if (share && share->verdict > rate->verdict)
        summary_warn(summary, text_of("The share of %s", label.text).text, share);
    table_cell(table, "%s", quantity_text(best_order(machine, rate), UNIT_COUNT).text);
    summary_value(table, part_of(machine, rate, "half_ceiling_order"));
    summary_value(table, part_of(machine, rate, "half_best_order"));
}

static void add_faults(const Machine *machine, Table *table)
{
    const char *name = facts_text(machine->hardware, "library.name");
    const Figure *share = machine_figure(machine, key_of("library.dgemm.share@threads=1"));
    double alone = share && share->verdict != VERDICT_UNRESOLVED ? share->value : NAN;
    if (g_strcmp0(name, BLAS_REFERENCE) == 0)
        table_sentence(table, "This is the slow reference BLAS. Link OpenBLAS, BLIS or the vendor's library, "
                              "and measure it with --blas FILE.");
    else if (g_strcmp0(name, BLAS_UNNAMED) == 0 && alone < REFERENCE_SHARE)
        table_sentence(table,
                       "At %s of one thread's FMA ceiling, this is probably the slow reference BLAS. Link "
                       "OpenBLAS, BLIS or the vendor's library, and measure it with --blas FILE.",
                       quantity_text(alone, UNIT_RATIO).text);
    else if (alone < TUNED_SHARE)
        table_sentence(table,
                       "On one thread DGEMM reaches only %s of the FMA ceiling. The BLAS may lack kernels "
                       "for this processor; try a newer one.",
                       quantity_text(alone, UNIT_RATIO).text);
    if (facts_number(machine->hardware, "library.is_threaded") == 0)
        table_sentence(table,
                       "The BLAS used one thread although it was given more, so it is a serial build.");
}

void libraries_remark(const Machine *machine, Table *table)
{
    const Figure *share = machine_figure(machine, key_of("library.dgemm.share"));
    double half = machine_value(machine, key_of("library.dgemm.half_ceiling_order"));
    if (share && share->verdict != VERDICT_UNRESOLVED)
        table_sentence(table, "DGEMM reaches %s%s of the FMA ceiling%s.",
                       quantity_text(share->value, UNIT_RATIO).text,
                       share->verdict == VERDICT_NOISY ? " (noisy)" : "",
                       isnan(half) ? "" : text_of(", and half of that ceiling at order %.0f", half).text);
    add_faults(machine, table);
}

void libraries_summarize(Summary *summary)
{
    const Machine *machine = summary->machine;
    Table *table = summary_table(
        summary, "BLAS", "routine|>best|>range|verdict|>of FMA|>at order|>half of FMA at|>half of best at");
    for (int routine = 0; routine < ROUTINES; routine++) {
        const Figure *all = machine_figure(machine, key_of("library.%s", routine_name(routine))),
                     *one = machine_figure(machine, key_of("library.%s@threads=1", routine_name(routine)));
        if (all)
            add_row(summary, table, all);
        if (one && one != all)
            add_row(summary, table, one);
    }
    const char *name = facts_text(machine->hardware, "library.name"),
               *file = facts_text(machine->hardware, "library.file");
    if (name && file)
        table_sentence(table, "Measured: %s, in %s.", name, file);
    add_faults(machine, table);
}
