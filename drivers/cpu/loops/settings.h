/* The settings of the loops that check the attainable rate, and what each loop does, which the front end
 * shares. */
#ifndef RAFTER_DRIVERS_CPU_LOOPS_SETTINGS_H
#define RAFTER_DRIVERS_CPU_LOOPS_SETTINGS_H

#include "drivers/cpu/settings.h"

#define LOOPS_SUITE "loops"
/* A case's variant is its level. */
#define TEST_LOOP "loop"
#define TEST_LOOP_INPUT "input"
#define PARAMETER_CELLS "cells"
#define PARAMETER_VECTOR_BYTES "vector_bytes"

typedef struct {
    CpuSettings cpu;
    int cache_multiple;
} LoopsSettings;

extern const Option loops_options[];

/* Bytes per cell. */
typedef struct {
    double read, written, updated;
} LoopBytes;

typedef struct {
    const char *name, *description;
    int arrays;
    double
        flops; /* per cell; in a fused loop a lone multiplication counts as two, for the pipe that it takes */
    bool is_fused;
    double unaligned; /* of the bytes that it loads */
    LoopBytes named;  /* all its loads and stores, which L1 serves */
    LoopBytes planes; /* what L2 serves where the arrays lie beyond it */
    LoopBytes own;    /* what the level that holds the arrays serves */
} LoopShape;

/* clang-format off */
#define PLAIN_LOOPS(X) \
    X(dot,        "s += a * b",                   2, 2,  true,  0,  (16, 0, 0),  (16, 0, 0),  (16, 0, 0)) \
    X(norm,       "s += a * a",                   1, 2,  true,  0,  (8, 0, 0),   (8, 0, 0),   (8, 0, 0)) \
    X(triad4,     "a = b + c * d",                4, 2,  true,  0,  (24, 8, 0),  (24, 8, 0),  (24, 8, 0)) \
    X(rotate,     "a Givens rotation in place",   2, 8,  true,  0,  (0, 0, 16),  (0, 0, 16),  (0, 0, 16)) \
    X(multiply,   "a complex product",            6, 8,  true,  0,  (32, 16, 0), (32, 16, 0), (32, 16, 0)) \
    X(stencil2d,  "a 5-point Jacobi sweep",       2, 4,  false, 16, (32, 8, 0),  (8, 8, 0),   (8, 8, 0)) \
    X(stencil3d,  "a 7-point Jacobi sweep",       2, 6,  false, 16, (48, 8, 0),  (24, 8, 0),  (8, 8, 0)) \
    X(matvec,     "a matrix times a vector",      1, 2,  true,  0,  (8, 0, 0),   (8, 0, 0),   (8, 0, 0)) \
    X(update8,    "eight arrays updated by one",  9, 8,  false, 0,  (8, 0, 64),  (8, 0, 64),  (8, 0, 64)) \
    X(polynomial, "a = p(b), of degree 8",        2, 16, true,  0,  (8, 8, 0),   (8, 8, 0),   (8, 8, 0))
/* clang-format on */

/* A NULL name ends it. */
extern const LoopShape loop_shapes[];

#endif
