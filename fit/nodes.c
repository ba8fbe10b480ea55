/* Takes medians over the nodes, and names those that stand out. */
#include "fit/nodes.h"

#include <math.h>

#include "base/statistics.h"
#include "fit/fleet.h"

void nodes_give_hardware(Facts *own, const Machine *job, const char *node)
{
    Key qualifier = key_of("@node=%s", node);
    const char *const wanted[] = {"", qualifier.text};
    for (size_t pass = 0; pass < G_N_ELEMENTS(wanted); pass++)
        for (guint i = 0; i < job->hardware->len; i++) {
            const Fact *fact = job->hardware->pdata[i];
            if (!g_str_equal(key_qualifiers(fact->key), wanted[pass]))
                continue;
            if (isnan(fact->number))
                facts_set_text(own, key_stem(fact->key).text, fact->text);
            else
                facts_set_number(own, key_stem(fact->key).text, fact->number);
        }
}

/* The figure of the node nearest the median stands for all, with the median as its value. */
static void add_median(Machine *machine, const GPtrArray *nodes, const char *key)
{
    g_autoptr(GArray) values = numbers_new();
    for (guint i = 0; i < nodes->len; i++) {
        double value = machine_value(nodes->pdata[i], key_of("%s", key));
        if (!isnan(value))
            numbers_add(values, value);
    }
    double median = numbers_median(values);
    const Figure *nearest = NULL;
    for (guint i = 0; i < nodes->len; i++) {
        const Figure *figure = machine_figure(nodes->pdata[i], key_of("%s", key));
        if (figure && (!nearest || isnan(nearest->value) ||
                       fabs(figure->value - median) < fabs(nearest->value - median)))
            nearest = figure;
    }
    if (!nearest)
        return;
    Figure figure = *nearest;
    double factor = nearest->value > 0 ? median / nearest->value : 1;
    figure.value = median;
    figure.low *= factor;
    figure.high *= factor;
    machine_add(machine, key_of("%s", key), figure);
}

static void add_own_figures(Machine *machine, const Machine *node)
{
    for (guint i = 0; i < node->figures->len; i++) {
        const Figure *figure = node->figures->pdata[i];
        if (figure_is(figure, KEY_MAIN) && !key_qualifiers(figure->key)[0])
            machine_add(machine, key_of("%s@node=%s", figure->key, node->name), *figure);
    }
}

/* Where the cells are figures, their medians have made the matrix already. */
static void copy_matrix(Machine *machine, const Matrix *matrix)
{
    if (matrix->mirrors_figures)
        return;
    Matrix *copy = machine_add_matrix(machine, key_of("%s", matrix->key), matrix->unit, matrix->names[0],
                                      matrix->names[1]);
    for (guint i = 0; i < matrix->rows->len * matrix->columns->len; i++) {
        int row = matrix_number(matrix->rows, i / matrix->columns->len),
            column = matrix_number(matrix->columns, i % matrix->columns->len);
        const MatrixCell *cell = matrix_cell(matrix, row, column);
        if (cell)
            matrix_set(copy, row, column,
                       (MatrixCell){cell->value, cell->verdict,
                                    cell->reason ? machine_text(machine, "%s", cell->reason) : NULL});
    }
}

/* Curves, matrices and notes come from the node nearest the median in DRAM bandwidth, or else from the first.
 */
static void copy_typical(Machine *machine, const GPtrArray *nodes)
{
    const Machine *typical = nodes->pdata[0];
    Key key = key_of("cpu.dram.bandwidth");
    double median = machine_value(machine, key);
    for (guint i = 1; i < nodes->len; i++)
        if (fabs(machine_value(nodes->pdata[i], key) - median) < fabs(machine_value(typical, key) - median))
            typical = nodes->pdata[i];
    for (guint i = 0; i < typical->curves->len; i++) {
        const Curve *curve = typical->curves->pdata[i];
        Curve *copy = machine_add_curve(machine, key_of("%s", curve->key), curve->x_unit, curve->y_unit);
        g_array_append_vals(copy->points, curve->points->data, curve->points->len);
    }
    for (guint i = 0; i < typical->matrices->len; i++)
        copy_matrix(machine, typical->matrices->pdata[i]);
    for (guint i = 0; i < typical->notes->len; i++)
        machine_note(machine, "%s", (const char *)typical->notes->pdata[i]);
    facts_set_text(machine->provenance, "cpu.curves_from", typical->name);
}

void nodes_merge_figures(Machine *machine, const GPtrArray *nodes)
{
    for (guint i = 0; i < nodes->len; i++) {
        const Machine *node = nodes->pdata[i];
        for (guint f = 0; f < node->figures->len; f++) {
            const char *key = ((const Figure *)node->figures->pdata[f])->key;
            if (!g_hash_table_contains(machine->figure_index, key))
                add_median(machine, nodes, key);
        }
    }
    for (guint i = 0; i < nodes->len; i++)
        add_own_figures(machine, nodes->pdata[i]);
}

void nodes_merge(Machine *machine, const GPtrArray *nodes)
{
    nodes_merge_figures(machine, nodes);
    copy_typical(machine, nodes);
    facts_set_number(machine->hardware, "cpu.nodes", nodes->len);
}

/* `scores` are one node's, the worst first. */
static void note_node(Machine *machine, const GPtrArray *scores)
{
    const Score *worst = scores->pdata[0];
    const Figure *own = worst->figure;
    double median = worst->distribution->median;
    guint others = scores->len - 1;
    machine_note(
        machine, SLOW_NODE_NOTE "%s is an outlier: its %s is %s, %.0f%% %s the %s %s%s%s.",
        worst->member->name, worst->distribution->key, quantity_text(own->value, own->unit).text,
        fabs(own->value / median - 1) * 100, own->value < median ? "below" : "above",
        worst->distribution->usable > 2 ? "median of" : "other node's", quantity_text(median, own->unit).text,
        own->verdict > VERDICT_STABLE ? text_of(", and %s", verdict_names[own->verdict]).text : "",
        others ? text_of("; %u more figure%s slow too", others, others == 1 ? " is" : "s are").text : "");
}

static void note_doubtful(Machine *machine, const Fleet *fleet)
{
    g_autoptr(GPtrArray) nodes = fleet_nodes_with(fleet, STANDING_DOUBTFUL);
    if (nodes->len == 0)
        return;
    const Score *worst = ((const GPtrArray *)nodes->pdata[0])->pdata[0];
    machine_note(
        machine,
        SLOW_NODE_NOTE
        "%s is at %.0f%% of the median's speed in %s, but its range is wide enough to explain that%s.",
        worst->member->name, 100 * worst->ratio, worst->distribution->key,
        nodes->len > 1 ? text_of("; rafter fleet names %u more such", nodes->len - 1).text : "");
}

void nodes_note_slow(Machine *machine)
{
    const Machine *run = machine;
    g_autoptr(Fleet) fleet = fleet_new(&run, 1, NULL);
    g_autoptr(GPtrArray) slow = fleet_nodes_with(fleet, STANDING_SLOW);
    for (guint i = 0; i < slow->len; i++)
        note_node(machine, slow->pdata[i]);
    note_doubtful(machine, fleet);
}
