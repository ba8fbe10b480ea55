/* The limits that follow from a GPU's own attributes. */
#include "suites/gpu/gpu_limits.h"

#include <math.h>

#include "suites/gpu/nvidia_units.h"

/* What the resolution of the timers can explain. */
#define TOLERANCE 1.005

/* 0 when the device did not report it. */
static double attribute(const Machine *machine, const char *device, const char *name)
{
    double value = facts_number(machine->hardware, key_of("%s.%s", device, name).text);
    return value > 0 ? value : 0;
}

/* Only a device that CUDA describes has a compute capability, and so known units. */
static GpuUnits units_of(const Machine *machine, const char *device)
{
    return nvidia_units(attribute(machine, device, "capability"));
}

/* FP64's ordinary units follow from the ratio that the device reports. */
double gpu_flops_per_cycle(const Machine *machine, const char *device, const char *precision,
                           const char *ceiling)
{
    GpuUnits units = units_of(machine, device);
    bool is_fp64 = g_str_equal(precision, "fp64"), is_fp16 = g_str_equal(precision, "fp16");
    if (g_str_equal(ceiling, "tensor"))
        return 2.0 * (is_fp64 ? units.tensor_fp64 : is_fp16 ? units.tensor_fp16 : units.tensor_tf32);
    double ratio = is_fp64 ? attribute(machine, device, "fp64_ratio") : 1;
    double lanes = ratio > 0 ? (is_fp16 ? units.fp16 : units.fp32) / ratio : 0;
    return g_str_equal(ceiling, "nofma") ? lanes : 2 * lanes;
}

/* Of all multiprocessors together. Some devices boost beyond the clock that they report. */
static double cycles_per_second(const Machine *machine, const char *device)
{
    const Figure *observed = machine_figure(machine, key_of("%s.clock", device));
    return attribute(machine, device, "multiprocessors") *
           fmax(attribute(machine, device, "nominal_clock"), observed ? observed->best : 0);
}

static void set_limit(Figure *figure, double limit)
{
    figure->limit = limit;
    if (limit > 0 && figure->value > TOLERANCE * limit)
        figure_downgrade(figure, VERDICT_UNRESOLVED,
                         "it is above the limit from the device's attributes, so a count, a timer or an "
                         "attribute is wrong");
}

void gpu_limit_flops(const Machine *machine, const char *device, double flops_per_cycle, Figure *figure)
{
    set_limit(figure, flops_per_cycle * cycles_per_second(machine, device));
    if (flops_per_cycle > 0 && figure->per_cycle > TOLERANCE * TOLERANCE * flops_per_cycle)
        figure_downgrade(
            figure, VERDICT_UNRESOLVED,
            "per cycle it is above what the units can do, so a count or the observed clock is wrong");
}

void gpu_limit_bandwidth(const Machine *machine, const char *device, const char *level, double factor,
                         Figure *figure)
{
    double limit = 0;
    if (g_str_equal(level, "shared"))
        limit = units_of(machine, device).shared_bytes * cycles_per_second(machine, device);
    else if (g_str_equal(level, "l1"))
        limit = units_of(machine, device).l1_bytes * cycles_per_second(machine, device);
    else if (g_str_equal(level, "dram")) /* data moves on both edges of the clock */
        limit =
            2 * attribute(machine, device, "dram.clock") * attribute(machine, device, "dram.bus_bits") / 8;
    else if (g_str_equal(level, "link"))
        limit = attribute(machine, device, "link.limit");
    set_limit(figure, factor * limit);
}
