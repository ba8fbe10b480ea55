/* The memory suite's summary. */
#include <math.h>

#include "model/hierarchy.h"
#include "model/roofline.h"
#include "suites/memory/parts.h"

enum { MOST_THREAD_ROWS = 4096 };

static void add_bytes_cells(Table *table, const Figure *figure)
{
    summary_value(table, figure);
    table_cell(table, "%s",
               figure && figure->traffic > 0 ? quantity_text(figure->traffic, figure->unit).text : "-");
}

static void explain_write_allocate(const Machine *machine, Table *table)
{
    const Figure *share = machine_figure(machine, key_of("cpu.write_allocate"));
    if (!share)
        return;
    if (isnan(share->value))
        table_sentence(
            table,
            "Whether this machine does write-allocate is unresolved: %s. Traffic assumes that it does.",
            share->reason ? share->reason : "");
    else if (share->value >= 0.7)
        table_sentence(table, "This machine does write-allocate: an ordinary store first reads its line, "
                              "which the traffic includes.");
    else if (share->value <= 0.3)
        table_sentence(table, "This machine avoids write-allocate in streaming stores, so its real traffic "
                              "is nearer the named bytes.");
    else
        table_sentence(
            table,
            "This machine does write-allocate on about %s of its streaming stores; the traffic assumes all.",
            quantity_text(share->value, UNIT_RATIO).text);
}

static void add_stream(Summary *summary)
{
    static const char *const kernels[] = {"copy", "scale", "add", "triad"};
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, "STREAM",
                                 "kernel|>best|>ordinary stores|>their traffic|>non-temporal|>range|verdict");
    for (size_t i = 0; i < G_N_ELEMENTS(kernels); i++) {
        const Figure *best = machine_figure(machine, key_of("cpu.stream.%s", kernels[i]));
        if (!best)
            continue;
        table_row(table, "%s", kernels[i]);
        summary_value(table, best);
        add_bytes_cells(table, machine_figure(machine, key_of("cpu.stream.%s.ordinary", kernels[i])));
        summary_value(table, machine_figure(machine, key_of("cpu.stream.%s.non_temporal", kernels[i])));
        summary_trust(summary, table, text_of("STREAM %s", kernels[i]).text, best);
    }
    explain_write_allocate(machine, table);
}

static void add_lattice(Summary *summary)
{
    static const char *const variants[][2] = {{"copy", "plain loop"},
                                              {"power_of_two", "power-of-two strides"},
                                              {"strips", "non-temporal strips"},
                                              {"best", "best copy"},
                                              {"update", "update in place"}};
    Table *table = summary_table(summary, "2x19 streams, as in a D3Q19 lattice Boltzmann code",
                                 "variant|>named bytes|>traffic|>range|verdict");
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        const Figure *figure = machine_figure(summary->machine, key_of("cpu.streams19.%s", variants[i][0]));
        if (!figure)
            continue;
        table_row(table, "%s", variants[i][1]);
        add_bytes_cells(table, figure);
        summary_trust(summary, table, text_of("2x19 %s", variants[i][1]).text, figure);
    }
}

static double curve_at(const Curve *curve, double x)
{
    for (guint i = 0; curve && i < curve->points->len; i++)
        if (curve_point(curve, i).x == x)
            return curve_point(curve, i).y;
    return NAN;
}

static void add_threads(Summary *summary)
{
    const Machine *machine = summary->machine;
    const Figure *whole = machine_figure(machine, key_of("cpu.streams19.copy")),
                 *saturation = machine_figure(machine, key_of("cpu.dram.saturation"));
    const Curve *dram = machine_curve(machine, key_of("cpu.scaling.dram")),
                *peak = machine_curve(machine, key_of("cpu.scaling.peak"));
    Table *table =
        summary_table(summary, "Against thread count",
                      ">threads|>2 streams|>traffic|>2x19 streams|>traffic|>best DRAM kernel|>FP64 peak");
    for (int threads = 1; whole && threads <= MIN(whole->threads, MOST_THREAD_ROWS); threads++) {
        const Figure *lattice = machine_figure(machine, key_of("cpu.streams19.copy@threads=%d", threads));
        if (!lattice)
            continue;
        table_row(table, "%d", threads);
        add_bytes_cells(table, machine_figure(machine, key_of("cpu.streams2.copy@threads=%d", threads)));
        add_bytes_cells(table, lattice);
        table_cell(table, "%s", quantity_text(curve_at(dram, threads), UNIT_BYTES_PER_SECOND).text);
        table_cell(table, "%s", quantity_text(curve_at(peak, threads), UNIT_FLOPS_PER_SECOND).text);
    }
    if (saturation && isnan(saturation->value))
        table_sentence(table, "No saturation point: %s.",
                       saturation->reason ? saturation->reason : "it is unresolved");
    else if (saturation)
        table_sentence(table, "DRAM bandwidth saturates at %.0f thread%s.", saturation->value,
                       saturation->value == 1 ? "" : "s");
}

static void add_latency_row(Summary *summary, Table *table, const char *label, const Figure *figure,
                            const Figure *small_pages)
{
    if (!figure)
        return;
    table_row(table, "%s", label);
    const Figure *both[] = {figure, small_pages};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        summary_value(table, both[i]);
        table_cell(table, "%s",
                   both[i] && both[i]->per_cycle > 0 ? number_text(both[i]->per_cycle).text : "-");
    }
    summary_trust(summary, table, text_of("%s latency", label).text, figure);
}

static void add_latency(Summary *summary)
{
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, "Latency of one thread's loads",
                                 "level|>huge pages|>cycles|>small pages|>cycles|>range|verdict");
    for (size_t i = 0; i < G_N_ELEMENTS(cpu_level_names); i++)
        add_latency_row(summary, table, roof_word_label(cpu_level_names[i]).text,
                        machine_figure(machine, key_of("cpu.%s.latency", cpu_level_names[i])),
                        machine_figure(machine, key_of("cpu.%s.small_pages.latency", cpu_level_names[i])));
    add_latency_row(summary, table, "DRAM under load",
                    machine_figure(machine, key_of("cpu.dram.loaded.latency")), NULL);
}

static void add_numa(Summary *summary)
{
    const Machine *machine = summary->machine;
    const Matrix *both[] = {machine_matrix(machine, key_of("cpu.numa.bandwidth")),
                            machine_matrix(machine, key_of("cpu.numa.latency"))};
    guint domains = both[0] ? both[0]->rows->len : 0, memories = both[0] ? both[0]->columns->len : 0;
    g_autoptr(GString) headings = g_string_new("cores of");
    for (guint m = 0; m < memories; m++)
        g_string_append_printf(headings, "|>memory %d", matrix_number(both[0]->columns, m));
    Table *table = summary_table(summary, "NUMA: triad bandwidth and latency", headings->str);
    for (guint row = 0; row < 2 * domains; row++) {
        int domain = matrix_number(both[0]->rows, row / 2);
        table_row(table, "%s", row % 2 ? "" : text_of("domain %d", domain).text);
        for (guint m = 0; m < memories; m++) {
            const MatrixCell *cell = matrix_cell(both[row % 2], domain, matrix_number(both[0]->columns, m));
            table_cell(table, "%s", cell ? quantity_text(cell->value, both[row % 2]->unit).text : "-");
            if (cell && cell->verdict == VERDICT_UNRESOLVED)
                summary_warn(summary, "NUMA matrix",
                             &(Figure){.verdict = cell->verdict, .reason = cell->reason});
        }
    }
    double first = machine_value(machine, key_of("cpu.numa.first_touch.bandwidth")),
           serial = machine_value(machine, key_of("cpu.numa.serial_touch.bandwidth"));
    if (first > 0 && serial > 0)
        table_sentence(
            table,
            "After serial initialisation the triad reaches %s, which is %s of its %s after first touch.",
            quantity_text(serial, UNIT_BYTES_PER_SECOND).text, quantity_text(serial / first, UNIT_RATIO).text,
            quantity_text(first, UNIT_BYTES_PER_SECOND).text);
}

static void explain_locality(const Machine *machine, Table *table)
{
    const Curve *once = machine_curve(machine, key_of("cpu.locality@reuse=1")),
                *often = machine_curve(machine, key_of("cpu.locality@reuse=64"));
    Point best = {0, 0};
    for (guint i = 0; often && i < often->points->len; i++)
        best = curve_point(often, i).y > best.y ? curve_point(often, i) : best;
    if (best.y > 0 && curve_at(once, best.x) > 0)
        table_sentence(
            table,
            "Blocks of %s gain the most from reuse: %s when each is used once, %s when it is used 64 times.",
            quantity_text(best.x, UNIT_BYTES).text,
            quantity_text(curve_at(once, best.x), UNIT_BYTES_PER_SECOND).text,
            quantity_text(best.y, UNIT_BYTES_PER_SECOND).text);
}

static void add_reuse(Summary *summary)
{
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, "Intensity and locality", NULL);
    g_autoptr(GString) shares = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cpu_level_names); i++) {
        double share = machine_value(machine, key_of("cpu.%s.polynomial.share", cpu_level_names[i]));
        if (share > 0)
            g_string_append_printf(shares, "%s%s in %s", shares->len ? ", " : "",
                                   quantity_text(share, UNIT_RATIO).text,
                                   roof_word_label(cpu_level_names[i]).text);
    }
    if (shares->len)
        table_sentence(
            table, "A polynomial from 1/16 to 64 flop per byte typically reaches this much of its roof: %s.",
            shares->str);
    double share = machine_value(machine, key_of("cpu.compiler.share"));
    const char *compiler = facts_text(machine->provenance, "memory.compiler");
    if (share > 0)
        table_sentence(
            table,
            "As plain C, %s typically reaches %s of the hand-vectorized polynomial, and %s at the highest "
            "intensity.",
            compiler ? compiler : "the compiler", quantity_text(share, UNIT_RATIO).text,
            quantity_text(machine_value(machine, key_of("cpu.compiler.compute_bound_share")), UNIT_RATIO)
                .text);
    explain_locality(machine, table);
}

void memory_summarize(Summary *summary)
{
    add_stream(summary);
    add_lattice(summary);
    add_threads(summary);
    add_latency(summary);
    add_numa(summary);
    add_reuse(summary);
}
