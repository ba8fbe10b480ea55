/* A program to profile, as docs/profiling.md does. It smooths a grid, and evaluates a polynomial on a short
 * array. It knows nothing of Rafter. */
#include <stdio.h>
#include <stdlib.h>

#ifndef SIDE
#define SIDE 6000
#define SWEEPS 20
#define ROUNDS 200000
#endif
#define POINTS 1024

__attribute__((noinline)) static void smooth(const double *restrict from, double *restrict to)
{
#pragma omp parallel for
    for (size_t i = 1; i < SIDE - 1; i++)
        for (size_t j = 1; j < SIDE - 1; j++)
            to[i * SIDE + j] = 0.25 * (from[(i - 1) * SIDE + j] + from[(i + 1) * SIDE + j] +
                                       from[i * SIDE + j - 1] + from[i * SIDE + j + 1]);
}

/* The start of the series of exp(-x), which leads every value to the same fixed point. */
__attribute__((noinline)) static void decay(double *values)
{
    for (size_t i = 0; i < POINTS; i++) {
        double x = values[i];
        values[i] =
            1 +
            x * (-1 + x * (1. / 2 +
                           x * (-1. / 6 +
                                x * (1. / 24 + x * (-1. / 120 +
                                                    x * (1. / 720 + x * (-1. / 5040 + x * (1. / 40320))))))));
    }
}

int main(void)
{
    static _Alignas(64) double values[POINTS];
    double *even = calloc(2 * (size_t)SIDE * SIDE, sizeof *even), *odd = even + (size_t)SIDE * SIDE;
    if (!even)
        return 1;
#pragma omp parallel for
    for (size_t i = 0; i < SIDE; i++)
        for (size_t j = 0; j < SIDE; j++)
            even[i * SIDE + j] = odd[i * SIDE + j] = i == 0;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        smooth(sweep % 2 ? odd : even, sweep % 2 ? even : odd);
    for (int round = 0; round < ROUNDS; round++)
        decay(values);
    printf("%.6f %.6f\n", even[SIDE + SIDE / 2], values[0]);
    free(even);
    return 0;
}
