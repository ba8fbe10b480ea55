/* Reads the solver's layout and speed from its samples, and predicts that layout. */
#include "analysis/lbm/lbm_check.h"

#include <math.h>

#include "drivers/lbm/settings.h"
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

static void add_notes(const Machine *machine, const Machine *solved_on, GPtrArray *notes)
{
    const char *modelled = facts_text(machine->hardware, "cpu.model"),
               *actual = facts_text(solved_on->hardware, "cpu.model");
    if (modelled && actual && !g_str_equal(modelled, actual))
        g_ptr_array_add(
            notes, g_strdup_printf("The solver ran on %s, but %s has %s, so the error says nothing about "
                                   "the model.",
                                   actual, machine->name, modelled));
    if (solved_on->partial)
        g_ptr_array_add(notes, g_strdup("The solver stopped early, before its result was checked."));
    for (guint i = 0; i < solved_on->notes->len; i++)
        g_ptr_array_add(notes, g_strdup(solved_on->notes->pdata[i]));
}

bool lbm_check(Machine *machine, const Samples *samples, GArray *checks, GPtrArray *notes, GError **error)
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
        check.verdict = step.verdict;
        check.isa = machine_text(machine, "%s", step.isa ? step.isa : "");
        check.reason = step.reason ? machine_text(machine, "%s", step.reason) : NULL;
        g_array_append_val(checks, check);
    }
    add_notes(machine, samples->known, notes);
    return true;
}
