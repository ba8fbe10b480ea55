/* The options of the commands that place points under a roofline. */
#ifndef RAFTER_PLACING_H
#define RAFTER_PLACING_H

#include "cli/arguments.h"
#include "model/points.h"

typedef struct {
    GStrv files, tensor_flops, overrides;
    char *device, *precision, *ceiling, *level, *flops_row, *threads;
} RoofOptions;

void roof_options_clear(RoofOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RoofOptions, roof_options_clear)

/* Rows of a GOptionEntry table. */
#define ROOF_ARGUMENTS(options)                                                                              \
    ARGUMENT_LIST("points", &(options).files, "FILE",                                                        \
                  "Kernels, from CSV, likwid, Nsight Compute or NERSC; may be repeated"),                    \
        ARGUMENT_LIST("tensor-flops", &(options).tensor_flops, "[TEXT=]N",                                   \
                      "Flops per tensor instruction, in the kernels whose name holds TEXT"),                 \
        ARGUMENT_TEXT("flops-row", &(options).flops_row, "TEXT",                                             \
                      "Of likwid's assumed flop rates, the one whose name holds TEXT"),                      \
        ARGUMENT_TEXT("device", &(options).device, "DEVICE", "cpu, or a GPU's number"),                      \
        ARGUMENT_TEXT("precision", &(options).precision, "NAME",                                             \
                      "fp64, fp32, bf16, fp16 or int8 (default: a point's own, else fp64)"),                 \
        ARGUMENT_TEXT("ceiling", &(options).ceiling, "NAME", "fma (default), peak, nofma, scalar, ..."),     \
        ARGUMENT_TEXT("level", &(options).level, "NAME", "dram (default), l1, l2, l3, network, files, ..."), \
        ARGUMENT_TEXT("threads", &(options).threads, "N",                                                    \
                      "The threads of a loop that does not say (default: all)"),                             \
        ARGUMENT_SET(&(options).overrides)

/* Reads the points, which stay NULL without --points. With it, operands that end in .csv or
 * .txt are taken out of `operands` and read too, so that a shell pattern can follow the flag. One operand
 * stays. */
bool roof_options_points(const RoofOptions *options, GStrv operands, Points **points, GError **error);

/* 0 without --threads. */
bool roof_options_threads(const RoofOptions *options, int *threads, GError **error);

/* Borrows the options' texts. */
RoofChoice roof_options_choice(const RoofOptions *options);

Roofline *roof_options_roofline(const RoofOptions *options, const Machine *machine, const Points *points,
                                GError **error);

#endif
