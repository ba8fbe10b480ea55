/* Describes each measured loop to the model, once with the machine's costs and once with those measured
 * beside it. */
#include "analysis/loops/loops_check.h"

#include <math.h>

#include "drivers/cpu/loops/settings.h"
#include "fit/ceiling.h"
#include "fit/dram.h"
#include "fit/parts.h"
#include "model/attainable.h"

#define LINE_BYTES 64.0

static const Figure *ceiling_for(const Machine *machine, bool is_fused)
{
    const Figure *fused = machine_figure(machine, key_of("cpu.fp64.fma"));
    const Figure *figure = is_fused && fused ? fused : machine_figure(machine, key_of("cpu.fp64.nofma"));
    return figure && figure->value > 0 ? figure : NULL;
}

bool loops_can_predict(const Machine *machine, GError **error)
{
    return (cost_model_of(machine).count > 0 && ceiling_for(machine, false)) ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s has no bandwidths of single kernels; measure them with rafter run --suite roofs",
                     machine->name);
}

/* The overlap is a property of the core, and stays the machine's. */
static Machine *machine_in_turns(const Machine *machine, const Samples *samples)
{
    Machine *own = machine_new(machine->name, machine->vocabulary);
    g_autoptr(GPtrArray) inputs = series_select(samples->series, (Series){.test = TEST_LOOP_INPUT});
    for (guint i = 0; i < inputs->len; i++) {
        Series *input = inputs->pdata[i];
        Text qualifiers = series_qualifiers(input);
        if (input->bytes > 0)
            machine_add(own, key_of("cpu.%s.%s.bandwidth%s", input->variant, input->kernel, qualifiers.text),
                        ceiling_of(own, input, MEASURE_BYTES));
        else
            machine_add(
                own,
                key_of("cpu.fp64.%s%s", g_str_equal(input->kernel, "fma") ? "fma" : "nofma", qualifiers.text),
                ceiling_of(own, input, MEASURE_FLOPS));
    }
    return own;
}

static void add_transfer(Loop *loop, const LevelCosts *level, LoopBytes bytes)
{
    if (level)
        loop->transfers[loop->count++] =
            (Transfer){level, .mix = {{bytes.read, bytes.written, bytes.updated}}};
}

static double attainable_seconds(const CostModel *model, const LoopShape *shape, const LoopCheck *check,
                                 double vector_bytes)
{
    const LevelCosts *level = cost_model_level(model, check->level);
    Loop loop = {shape->flops, ceiling_for(model->machine, shape->is_fused), .threads = check->threads};
    if (!level || !loop.ceiling || check->threads > model->threads)
        return NAN;
    /* A vector that lies across two cache lines takes the port twice. */
    LoopBytes ported = shape->named;
    ported.read += shape->unaligned * (vector_bytes > sizeof(double) ? vector_bytes / LINE_BYTES : 0);
    add_transfer(&loop, cost_model_level(model, "l1"), ported);
    if (!g_str_equal(check->level, "l1") && !g_str_equal(check->level, "l2"))
        add_transfer(&loop, cost_model_level(model, "l2"), shape->planes);
    if (!g_str_equal(check->level, "l1"))
        add_transfer(&loop, level, shape->own);
    return attainable_of(model, &loop).seconds;
}

static double roof_seconds(const Machine *machine, const LoopShape *shape, const LoopCheck *check)
{
    const Figure *ceiling = ceiling_for(machine, shape->is_fused);
    LoopBytes bytes = g_str_equal(check->level, "l1") ? shape->named : shape->own;
    double transfer =
        (bytes.read + bytes.written + 2 * bytes.updated) /
        machine_value(machine, key_of("cpu.%s.bandwidth@threads=%d", check->level, check->threads));
    double compute =
        shape->flops / machine_value(machine, key_of("%s@threads=%d", ceiling->key, check->threads));
    return isnan(transfer) ? NAN : fmax(transfer, compute);
}

static const LoopShape *shape_of(const Series *series)
{
    for (const LoopShape *shape = loop_shapes; shape->name; shape++)
        if (g_str_equal(shape->name, series->kernel))
            return shape;
    return NULL;
}

/* NULL for a DRAM test that memory was too small for. */
static const char *level_of(const Series *series)
{
    for (size_t k = 0; k < G_N_ELEMENTS(cpu_level_names); k++)
        if (g_str_equal(cpu_level_names[k], series->variant))
            return k < MOST_CACHE_LEVELS || series_reaches_dram(series) ? cpu_level_names[k] : NULL;
    return NULL;
}

bool loops_check(Machine *machine, const Samples *samples, GArray *checks, GPtrArray *notes, GError **error)
{
    g_autoptr(GPtrArray) loops = series_select(samples->series, (Series){.test = TEST_LOOP});
    if (loops->len == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "there is no sample of the loops; rafter-cpu --suite loops writes them");
    if (!loops_can_predict(machine, error))
        return false;
    g_autoptr(Machine) beside = machine_in_turns(machine, samples);
    CostModel stored = cost_model_of(machine), in_turns = cost_model_of(beside);
    for (int i = 0; i < in_turns.count; i++) {
        const LevelCosts *same = cost_model_level(&stored, in_turns.levels[i].name);
        in_turns.levels[i].overlap = same ? same->overlap : INFINITY;
    }
    guint left_out = 0;
    for (guint i = 0; i < loops->len; i++) {
        Series *series = loops->pdata[i];
        const LoopShape *shape = shape_of(series);
        double cells = facts_number(series->parameters, PARAMETER_CELLS);
        if (!shape || !level_of(series) || !(cells > 0) || series->threads < 1) {
            left_out++;
            continue;
        }
        LoopCheck check = {shape->name,
                           shape->description,
                           level_of(series),
                           series->threads,
                           series_best_seconds(series) / cells,
                           .verdict = time_with_range(machine, series).verdict};
        double vector_bytes = facts_number(series->parameters, PARAMETER_VECTOR_BYTES);
        check.predicted_seconds[BASIS_MACHINE] = attainable_seconds(&stored, shape, &check, vector_bytes);
        check.predicted_seconds[BASIS_IN_TURNS] = attainable_seconds(&in_turns, shape, &check, vector_bytes);
        check.predicted_seconds[BASIS_ROOF] = roof_seconds(machine, shape, &check);
        g_array_append_val(checks, check);
    }
    if (left_out > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("%u cases are left out: their level's working set did not fit, or "
                                        "this release does not know their loop.",
                                        left_out));
    return true;
}

double loop_check_error(const LoopCheck *check, Basis basis)
{
    return check->measured_seconds / check->predicted_seconds[basis] - 1;
}
