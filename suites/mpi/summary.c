/* The MPI suite's summary: each pattern's parameters, the main fits in full, and the collectives. */
#include <math.h>
#include <string.h>

#include "fit/growth.h"
#include "model/segments.h"
#include "suites/mpi/parts.h"
#include "suites/mpi/ring_forms.h"

static const char *const scopes[] = {"intra", "inter"};

static const Figure *figure_of(const Summary *summary, Key stem, const char *name, const char *qualifiers)
{
    return machine_figure(summary->machine, key_of("%s.%s%s", stem.text, name, qualifiers));
}

static void add_error_cells(Summary *summary, Table *table, Key stem, const char *qualifiers)
{
    summary_value(table, figure_of(summary, stem, "error.median", qualifiers));
    summary_value(table, figure_of(summary, stem, "error.worst", qualifiers));
}

static void add_pattern(Summary *summary, Table *table, const char *label, Key stem, const char *qualifiers)
{
    const Figure *latency = figure_of(summary, stem, "latency", qualifiers);
    const Figure *bandwidth = figure_of(summary, stem, "bandwidth", qualifiers);
    const Figure *worse =
        !latency || (bandwidth && bandwidth->verdict > latency->verdict) ? bandwidth : latency;
    if (!worse)
        return;
    table_row(table, "%s", label);
    table_cell(table, "%s", worse->ranks ? text_of("%d", worse->ranks).text : "-");
    summary_value(table, latency);
    summary_value(table, figure_of(summary, stem, "peak.bandwidth", qualifiers));
    summary_value(table, bandwidth);
    summary_value(table, figure_of(summary, stem, "half_bandwidth_size", qualifiers));
    add_error_cells(summary, table, stem, qualifiers);
    Text name = text_of("%s-node %s%s", key_word(stem.text, 1).text, label, qualifiers);
    summary_verdict(summary, table, name.text, worse);
}

/* Returns the table, which is empty when the scope was not measured. */
static Table *add_scope(Summary *summary, const char *scope, const char *title)
{
    Table *table =
        summary_table(summary, title, "pattern|>ranks|>latency|>peak|>last B|>half at|>error|>worst|verdict");
    Key ring = key_of("mpi.%s.ring", scope);
    add_pattern(summary, table, "ping-pong", key_of("mpi.%s", scope), "");
    g_autoptr(GPtrArray) fills = ring_bandwidths(summary->machine, scope);
    for (guint i = 0; i < fills->len; i++) {
        const char *qualifiers = strchr(((const Figure *)fills->pdata[i])->key, '@');
        if (qualifiers)
            add_pattern(summary, table, "ring, blocking", ring, qualifiers);
    }
    for (int i = 0; i < RING_FORMS; i++)
        add_pattern(summary, table, text_of("ring, %s", ring_form(i).label).text,
                    key_of("%s%s", ring.text, ring_form(i).words), "");
    return table;
}

/* Returns whether the row is flat. */
static bool add_fit_row(Summary *summary, Table *table, const char *label, const char *sizes, Key stem)
{
    table_row(table, "%s", label);
    table_cell(table, "%s", sizes);
    summary_value(table, figure_of(summary, stem, "latency", ""));
    const Figure *bandwidth = figure_of(summary, stem, "bandwidth", "");
    if (segment_is_flat(bandwidth))
        table_cell(table, "flat");
    else
        summary_value(table, bandwidth);
    return segment_is_flat(bandwidth);
}

/* Returns whether any row is flat. */
static bool add_fits(Summary *summary, Table *table, Text label, Key stem)
{
    bool has_flat = false;
    int rows = 0;
    for (; rows < MOST_SEGMENTS; rows++) {
        Key segment = key_of("%s.segment%d", stem.text, rows + 1);
        const Figure *from = figure_of(summary, segment, "from", "");
        if (!from)
            break;
        has_flat |=
            add_fit_row(summary, table, rows ? "" : label.text,
                        text_of("from %s", quantity_text(from->value, UNIT_BYTES).text).text, segment);
    }
    Key line = key_of("%s.line", stem.text);
    if (figure_of(summary, line, "latency", ""))
        has_flat |= add_fit_row(summary, table, rows ? "" : label.text, "all, as one line", line);
    return has_flat;
}

static void add_collectives(Summary *summary)
{
    static const char *const names[][2] = {{"barrier", "barrier"},
                                           {"broadcast", "broadcast"},
                                           {"allreduce", "allreduce"},
                                           {"alltoall", "all-to-all"}};
    Table *table = summary_table(summary, "Collectives on 8 bytes",
                                 "operation|>ranks|>time|>on 2 ranks|>range|verdict|growth with ranks");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        Key stem = key_of("mpi.%s", names[i][0]);
        const Figure *time = figure_of(summary, stem, "time", ""),
                     *growth = figure_of(summary, stem, "growth", "");
        if (!time)
            continue;
        table_row(table, "%s", names[i][1]);
        table_cell(table, "%d", time->ranks);
        summary_value(table, time);
        summary_value(table, time->ranks > 2 ? figure_of(summary, stem, "time", "@ranks=2") : NULL);
        summary_trust(summary, table, names[i][1], time);
        table_cell(table, "%s",
                   !growth                ? "-"
                   : isnan(growth->value) ? figure_reason(growth)
                                          : growth_name(growth->value));
    }
}

static void add_links(Summary *summary)
{
    static const char *const names[] = {"latency", "bandwidth"};
    Table *table =
        summary_table(summary, "Links, with all nodes paired at once", "figure|>median node|>range|verdict");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const Figure *figure = figure_of(summary, key_of("mpi.inter.link"), names[i], "");
        if (!figure)
            continue;
        table_row(table, "%s", names[i]);
        summary_value(table, figure);
        summary_trust(summary, table, text_of("link %s", names[i]).text, figure);
    }
}

void mpi_remark(const Machine *machine, Table *table)
{
    if (machine_figure(machine, key_of("mpi.intra.latency")) &&
        !machine_figure(machine, key_of("mpi.inter.latency")))
        table_sentence(table, "Messages inter-node: not measured.");
}

void mpi_summarize(Summary *summary)
{
    Table *tables[] = {add_scope(summary, scopes[0], "Messages within a node"),
                       add_scope(summary, scopes[1], "Messages between nodes")};
    bool has_scope[] = {!table_is_empty(tables[0]), !table_is_empty(tables[1])}, has_ring = false;
    bool has_flat = false;
    Table *fits = summary_table(summary, "Message time T = L + n/B", "pattern|sizes|>L|>B");
    for (size_t i = 0; i < G_N_ELEMENTS(scopes); i++) {
        Key ring = key_of("mpi.%s.ring", scopes[i]);
        if (!has_scope[i] && has_scope[1 - i])
            table_sentence(tables[i], "%s-node: not measured", scopes[i]);
        has_flat |=
            add_fits(summary, fits, text_of("%s-node ping-pong", scopes[i]), key_of("mpi.%s", scopes[i]));
        has_flat |= add_fits(summary, fits, text_of("%s-node ring", scopes[i]), ring);
        has_ring = has_ring || figure_of(summary, ring, "bandwidth", "");
    }
    if (!table_is_empty(fits))
        table_sentence(fits,
                       "Predictions follow the segments, or the measured curve where those miss it. Their "
                       "errors are the median and the worst over the sizes, each left out in turn.%s",
                       has_ring
                           ? " A ring's ranks and bandwidth are per node, and count bytes sent plus received."
                           : "");
    if (has_flat)
        table_sentence(fits, "Where B is flat, the time does not depend on size and L is all of it.");
    add_links(summary);
    add_collectives(summary);
}
