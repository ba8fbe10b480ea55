/* Scalar references for every kernel family, computed in double precision. */
#include "kernels/reference.h"

#include <math.h>
#include <stdlib.h>

#include "kernels/narrow.h"

/* Not a multiple of any strip, so that remainders are tested; a gap after each array catches overruns. */
enum { ARRAY_BYTES = 11 * KERNEL_GRANULE, STRIDE = ARRAY_BYTES + 3 * KERNEL_ALIGNMENT, PASSES = 3 };

static double step(KernelOperation operation, double value, double scalar)
{
    switch (operation) {
    case OPERATION_FMA:
        return scalar * scalar + value;
    case OPERATION_MULTIPLY:
        return value * scalar;
    case OPERATION_DIVIDE:
        return scalar * CHAIN_NUMERATOR / value;
    default:
        return value + scalar;
    }
}

static double chains_result(const KernelSet *set, const Kernel *kernel, const KernelArguments *arguments)
{
    ChainShape shape = kernel->shape;
    double sum = 0;
    for (int chain = 0; chain < shape.chains + shape.add_chains; chain++) {
        bool adds = chain >= shape.chains;
        int steps = adds ? shape.steps / shape.add_every / shape.add_chains : shape.steps / shape.chains;
        for (int lane = 0; lane < set->lanes; lane++) {
            double value = chain_start(chain, lane);
            for (int i = 0; i < steps * PASSES; i++)
                value = step(adds ? OPERATION_SUM : kernel->operation, value, arguments->scalar);
            sum += value;
        }
    }
    return sum;
}

/* `source` points at the same element of the first array that feeds this one; the next is `stride` on. */
static double new_element(const Kernel *kernel, const KernelArguments *arguments, double old,
                          const double *source, size_t stride)
{
    double scalar = arguments->scalar;
    switch (kernel->operation) {
    case OPERATION_SCALE:
        return scalar * source[0];
    case OPERATION_ADD:
        return source[0] + source[stride];
    case OPERATION_TRIAD:
        return source[0] + scalar * source[stride];
    case OPERATION_UPDATE:
        return scalar * old;
    case OPERATION_AXPY:
        return scalar * old + source[0];
    case OPERATION_HORNER:
        for (int step = 0; step < arguments->parameter / 2; step++)
            old = old * scalar + HORNER_COEFFICIENT;
        return arguments->parameter == 1 ? old * scalar : old;
    default:
        return kernel->reads ? source[0] : scalar;
    }
}

static double arrays_result(const KernelSet *set, const Kernel *kernel, const KernelArguments *arguments,
                            double *data)
{
    size_t stride = STRIDE / (size_t)set->element_bytes, elements = ARRAY_BYTES / (size_t)set->element_bytes;
    size_t written =
        (size_t)kernel->writes * (kernel->family == FAMILY_STREAMS ? (size_t)arguments->parameter : 1);
    size_t to_source = kernel->reads ? written * stride : 0;
    for (int pass = 0; pass < PASSES; pass++)
        for (size_t array = 0; array < written; array++)
            for (size_t i = array * stride; i < array * stride + elements; i++)
                data[i] = new_element(kernel, arguments, data[i], data + i + to_source, stride);
    return written ? 0 : data[(size_t)(kernel->reads - 1) * stride + elements - 1];
}

static double element_at(const KernelSet *set, const void *data, size_t index)
{
    return set->element_bytes == sizeof(double) ? ((const double *)data)[index]
                                                : ((const float *)data)[index];
}

/* Allows for rounding, fused or not, over a few hundred operations; one missed operation is far larger. */
static bool matches(const KernelSet *set, double actual, double expected)
{
    return fabs(actual - expected) <= (set->element_bytes == sizeof(double) ? 1e-13 : 1e-5) * fabs(expected);
}

static bool arrays_agree(const KernelSet *set, const Kernel *kernel, KernelArguments arguments)
{
    size_t bytes = (size_t)kernel_arrays(kernel, arguments.parameter) * STRIDE;
    size_t elements = bytes / (size_t)set->element_bytes;
    double *expected = calloc(elements, sizeof *expected);
    arguments.base = aligned_alloc(KERNEL_ALIGNMENT, bytes);
    bool agrees = expected && arguments.base;
    if (agrees) {
        kernel_fill(arguments.base, bytes, set->element_bytes, 1);
        for (size_t i = 0; i < elements; i++)
            expected[i] = element_at(set, arguments.base, i);
        agrees = matches(set, kernel->run(&arguments), arrays_result(set, kernel, &arguments, expected));
        for (size_t i = 0; agrees && i < elements; i++)
            agrees = matches(set, element_at(set, arguments.base, i), expected[i]);
    }
    free(expected);
    free(arguments.base);
    return agrees;
}

bool reference_holds(const KernelSet *set, const Kernel *kernel, const KernelArguments *arguments)
{
    const double *data = (const double *)arguments->base;
    size_t stride = arguments->stride / sizeof *data;
    for (size_t i = 0; i < arguments->array_bytes / sizeof *data; i++)
        if (!matches(set, data[i], new_element(kernel, arguments, 0, data + stride + i, stride)))
            return false;
    return true;
}

bool reference_agrees(const KernelSet *set, const Kernel *kernel)
{
    if (set->narrow)
        return narrow_agrees(set, kernel);
    KernelArguments arguments = {
        .stride = STRIDE, .array_bytes = ARRAY_BYTES, .passes = PASSES, .scalar = 0.9375};
    if (kernel->family == FAMILY_COMPUTE)
        return matches(set, kernel->run(&arguments), chains_result(set, kernel, &arguments));
    const int parameters[] = {1, 2, kernel->family == FAMILY_STREAMS ? 19 : 16};
    for (size_t i = 0; i < (kernel->family == FAMILY_BANDWIDTH ? 1 : sizeof parameters / sizeof *parameters);
         i++) {
        arguments.parameter = parameters[i];
        if (!arrays_agree(set, kernel, arguments))
            return false;
    }
    return true;
}
