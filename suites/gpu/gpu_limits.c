/* The limits that follow from a GPU's own attributes. */
#include "suites/gpu/gpu_limits.h"

#include <math.h>

/* What the resolution of the timers can explain. */
#define TOLERANCE 1.005

/* FMAs per cycle and multiprocessor. FP64's ordinary units follow from the ratio that the device reports. */
typedef struct {
    int capability, fp32, fp16, tensor_fp64, tensor_tf32, tensor_fp16;
} Units;

/* 0 is unknown, or differs among the products of one capability. */
static const Units known_units[] = {
    {30, 192, 0, 0, 0, 0},   {32, 192, 0, 0, 0, 0},        {35, 192, 0, 0, 0, 0},
    {37, 192, 0, 0, 0, 0},   {50, 128, 0, 0, 0, 0},        {52, 128, 0, 0, 0, 0},
    {53, 128, 256, 0, 0, 0}, {60, 64, 128, 0, 0, 0},       {61, 128, 2, 0, 0, 0},
    {62, 128, 256, 0, 0, 0}, {70, 64, 128, 0, 0, 512},     {72, 64, 128, 0, 0, 512},
    {75, 64, 128, 0, 0, 0},  {80, 64, 256, 64, 512, 1024}, {86, 128, 0, 0, 0, 0},
    {87, 128, 0, 0, 0, 0},   {89, 128, 0, 0, 0, 0},        {90, 128, 256, 128, 1024, 2048},
    {100, 128, 0, 0, 0, 0},  {103, 128, 0, 0, 0, 0},       {110, 128, 0, 0, 0, 0},
    {120, 128, 0, 0, 0, 0},  {121, 128, 0, 0, 0, 0},
};

/* 0 when the device did not report it. */
static double attribute(const Machine *machine, const char *device, const char *name)
{
    double value = facts_number(machine->hardware, key_of("%s.%s", device, name).text);
    return value > 0 ? value : 0;
}

double gpu_flops_per_cycle(const Machine *machine, const char *device, const char *precision,
                           const char *ceiling)
{
    Units units = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(known_units); i++)
        if (known_units[i].capability == attribute(machine, device, "capability"))
            units = known_units[i];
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
    double capability = attribute(machine, device, "capability"), limit = 0;
    /* 32 banks of 4 bytes, or of 8 on Kepler. The memory moves data on both edges of its clock. */
    if ((g_str_equal(level, "shared") || g_str_equal(level, "l1")) &&
        gpu_flops_per_cycle(machine, device, "fp32", "fma") > 0)
        limit = (capability < 50 ? 256 : 128) * cycles_per_second(machine, device);
    else if (g_str_equal(level, "dram"))
        limit =
            2 * attribute(machine, device, "dram.clock") * attribute(machine, device, "dram.bus_bits") / 8;
    else if (g_str_equal(level, "link"))
        limit = attribute(machine, device, "link.limit");
    set_limit(figure, factor * limit);
}
