/* The options of the commands that place points under a roofline. */
#ifndef RAFTER_PLACING_H
#define RAFTER_PLACING_H

#include "cli/arguments.h"
#include "model/points.h"

typedef struct {
    GStrv files, tensor_flops, overrides;
    char *device, *precision, *ceiling, *level;
} Placing;

void placing_clear(Placing *placing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Placing, placing_clear)

/* Rows of a GOptionEntry table. */
#define PLACING_ARGUMENTS(placing)                                                                           \
    ARGUMENT_LIST("points", &(placing).files, "FILE",                                                        \
                  "Kernels, from CSV, likwid, Nsight Compute or NERSC; may be repeated"),                    \
        ARGUMENT_LIST("tensor-flops", &(placing).tensor_flops, "[TEXT=]N",                                   \
                      "Flops per tensor instruction, in the kernels whose name holds TEXT"),                 \
        ARGUMENT_TEXT("device", &(placing).device, "DEVICE", "cpu, or a GPU's number"),                      \
        ARGUMENT_TEXT("precision", &(placing).precision, "NAME", "fp64 (default), fp32 or fp16"),            \
        ARGUMENT_TEXT("ceiling", &(placing).ceiling, "NAME", "fma (default), peak, nofma, scalar, ..."),     \
        ARGUMENT_TEXT("level", &(placing).level, "NAME", "dram (default), l1, l2, l3, network, ..."),        \
        ARGUMENT_SET(&(placing).overrides)

/* Reads the points, which stay NULL without --points. With it, operands that end in .csv or
 * .txt are taken out of `operands` and read too, so that a shell pattern can follow the flag. One operand
 * stays. */
bool placing_read(const Placing *placing, GStrv operands, Points **points, GError **error);

/* Borrows the options' texts. */
RoofChoice placing_choice(const Placing *placing);

Roofline *placing_roofline(const Placing *placing, const Machine *machine, const Points *points,
                           GError **error);

#endif
