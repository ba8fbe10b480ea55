/* Reads the solver's layout and speed from its samples, and predicts that layout. */
#include "analysis/lbm/lbm_check.h"

#include <math.h>

#include "base/statistics.h"
#include "drivers/lbm/settings.h"
#include "fit/ceiling.h"
#include "fit/parts.h"

#define MOST_COUNT 1e7

static bool is_count(double number)
{
    return number >= 1 && number <= MOST_COUNT && number == floor(number);
}

/* On few nodes some axes are not cut, and their faces stay with the rank. */
static bool layout_of(const Series *series, LbmLayout *layout, GError **error)
{
    static const char *const names[LBM_AXES] = {"nodes_x", "nodes_y", "nodes_z"};
    double cells = facts_number(series->parameters, "cells"), ranks = series->ranks, nodes[LBM_AXES];
    bool ok = is_count(cells) && is_count(ranks);
    for (int axis = 0; axis < LBM_AXES; axis++) {
        nodes[axis] = facts_number(series->parameters, names[axis]);
        ranks *= nodes[axis];
        ok = ok && is_count(nodes[axis]) && is_count(ranks);
    }
    if (!ok)
        return error_set(
            error, STATUS_BAD_INPUT,
            "the solver's case needs whole numbers for cells, ranks, nodes_x, nodes_y and nodes_z");
    *layout = lbm_layout_cubes((int)cells, LBM_AXES, (int)ranks, series->ranks);
    for (int axis = 0; axis < LBM_AXES; axis++)
        layout->leaves_node[axis] = nodes[axis] > 1;
    return true;
}

static void add_input(Machine *machine, Key key, double value, Unit unit)
{
    machine_add(machine, key, (Figure){.value = value, .unit = unit, .source = SOURCE_SET});
}

/* The line through the times of one value and of a face. */
static void add_ring(Machine *machine, const SeriesList *inputs, const char *scope)
{
    g_autoptr(GPtrArray) ring = series_select(inputs, (Series){.kernel = KERNEL_RING, .variant = scope});
    if (ring->len != 2)
        return;
    const Series *face = ring->pdata[1];
    double latency = fmin(series_best_seconds(ring->pdata[0]), series_best_seconds(face));
    add_input(machine, key_of("mpi.%s.ring.latency", scope), latency, UNIT_SECONDS);
    add_input(machine, key_of("mpi.%s.ring.bandwidth", scope),
              2 * face->ranks * face->size / (series_best_seconds(face) - latency), UNIT_BYTES_PER_SECOND);
}

/* The median, over the solver's timings, of the copy's next timing over it. Neighbours in time share the
 * host's state, which two best samples do not. */
static double copy_over_step(const Series *copy, const Series *solver)
{
    g_autoptr(GArray) ratios = numbers_new();
    const Timing *next = &g_array_index(copy->timings, Timing, 0), *last = next + copy->timings->len - 1;
    for (guint i = 0; i < solver->timings->len; i++) {
        Timing step = g_array_index(solver->timings, Timing, i);
        while (next < last && next->visit < step.visit)
            next++;
        numbers_add(ratios, next->seconds / step.seconds);
    }
    return numbers_median(ratios);
}

/* The machine as it was during the solver's fastest step. */
static Machine *machine_in_turns(const Machine *machine, const Samples *samples, const Series *solver)
{
    Machine *own = machine_new(machine->name, machine->vocabulary);
    g_autoptr(GPtrArray) inputs = series_select(samples->series, (Series){.test = TEST_LBM_INPUT});
    for (guint i = 0; i < inputs->len; i++) {
        const Series *input = inputs->pdata[i];
        if (g_str_equal(input->kernel, "streams"))
            add_input(own, key_of(LBM_MEMORY_KEY "@threads=%d", input->threads),
                      input->bytes / (series_best_seconds(solver) * copy_over_step(input, solver)),
                      UNIT_BYTES_PER_SECOND);
        else if (g_str_equal(input->kernel, "copy"))
            add_input(own, key_of("cpu.l1.copy.bandwidth"), ceiling_best(input, MEASURE_BYTES),
                      UNIT_BYTES_PER_SECOND);
        else if (g_str_equal(input->kernel, "mul_add"))
            add_input(own, key_of("cpu.fp64.nofma"), ceiling_best(input, MEASURE_FLOPS),
                      UNIT_FLOPS_PER_SECOND);
    }
    for (int scope = 0; scope < LBM_SCOPES; scope++)
        add_ring(own, inputs, lbm_scope_names[scope]);
    return own;
}

static void predict_in_turns(const Machine *beside, LbmCheck *check)
{
    LbmPrediction prediction;
    bool has_inputs = lbm_predict(beside, &check->prediction.layout, &prediction, NULL);
    check->lups_in_turns = has_inputs ? prediction.lups : NAN;
    check->refined_lups_in_turns = has_inputs ? lbm_refine(beside, &prediction).lups : NAN;
}

bool lbm_check(Machine *machine, const Samples *samples, GArray *checks, GError **error)
{
    g_autoptr(GPtrArray) solved = series_select(samples->series, (Series){.test = TEST_LBM});
    if (solved->len == 0)
        return error_set(error, STATUS_BAD_INPUT, "there is no sample of the solver; rafter-lbm writes them");
    for (guint i = 0; i < solved->len; i++) {
        LbmLayout layout = {0};
        LbmCheck check;
        if (!layout_of(solved->pdata[i], &layout, error) ||
            !lbm_predict(machine, &layout, &check.prediction, error))
            return false;
        Figure step = time_with_range(machine, solved->pdata[i]);
        check.lups = layout.cells / step.value;
        check.median_lups = layout.cells / step.median;
        check.error = check.prediction.lups / check.lups - 1;
        check.refined_lups = lbm_refine(machine, &check.prediction).lups;
        g_autoptr(Machine) beside = machine_in_turns(machine, samples, solved->pdata[i]);
        predict_in_turns(beside, &check);
        check.verdict = step.verdict;
        check.isa = machine_text(machine, "%s", step.isa ? step.isa : "");
        check.reason = step.reason ? machine_text(machine, "%s", step.reason) : NULL;
        g_array_append_val(checks, check);
    }
    return true;
}
