/* profiled KERNEL SCALE: runs one numeric kernel, and prints its flops and its seconds by the program's own
 * clock. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"

#define KERNEL __attribute__((noinline)) static double

enum {
    CELLS = 1 << 23,
    SIDE = 200,
    ORDER = 300,
    ROWS = 1 << 19,
    PER_ROW = 12,
    SHORT = 1024,
    CALLS = 1 << 20
};

static double *a, *b, *c;
static int *columns, *row_starts;
static volatile long one = 1;

/* Each returns its flops. */
KERNEL triad_of(long count, double *restrict to, const double *restrict x, const double *restrict y)
{
    for (long i = 0; i < count; i++)
        to[i] = x[i] + 3 * y[i];
    return 2 * (double)count;
}

static double triad(void)
{
    return triad_of(one * CELLS, a, b, c);
}

static double triad_in_l1(void)
{
    return triad_of(one * SHORT, a, a + SHORT + 64, a + 2L * SHORT + 128);
}

KERNEL stencil(void)
{
    long n = one * SIDE;
    double *restrict to = a;
    const double *restrict from = b;
    for (long row = n + 1; row < n * n - n - 1; row++)
        for (long at = row * n + 1; at < row * n + n - 1; at++)
            to[at] = 0.1 * (from[at - 1] + from[at + 1] + from[at - n] + from[at + n] + from[at - n * n] +
                            from[at + n * n]);
    return 6.0 * (double)((n * n - 2 * n - 2) * (n - 2));
}

KERNEL product(void)
{
    long n = one * ORDER;
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            double sum = 0;
            for (long k = 0; k < n; k++)
                sum += b[i * n + k] * c[k * n + j];
            a[i * n + j] = sum;
        }
    return 2.0 * (double)(n * n * n);
}

KERNEL sparse(void)
{
    for (long row = 0; row < ROWS; row++) {
        double sum = 0;
        for (int at = row_starts[row]; at < row_starts[row + 1]; at++)
            sum += b[at] * c[columns[at]];
        a[row] = sum;
    }
    return 2.0 * row_starts[ROWS];
}

KERNEL step(double sum, double term)
{
    return sum * 0.5 + term;
}

KERNEL calls(void)
{
    double sum = 0;
    for (long i = 0; i < CALLS; i++)
        sum = step(sum, b[i % SHORT]);
    a[0] = sum;
    return 2.0 * CALLS;
}

KERNEL exponentials(void)
{
    for (long i = 0; i < CALLS; i++)
        a[i % SHORT] = exp(-b[i % SHORT]);
    return 0;
}

static void prepare(void)
{
    a = aligned_alloc(4096, 3L * CELLS * sizeof *a);
    columns = malloc((PER_ROW + 4L) * ROWS * sizeof *columns);
    row_starts = calloc(ROWS + 1, sizeof *row_starts);
    b = a + CELLS;
    c = b + CELLS;
    for (long i = 0; i < 3L * CELLS; i++)
        a[i] = (double)(1 + i % 7);
    for (int row = 0; row < ROWS; row++) {
        row_starts[row + 1] = row_starts[row] + PER_ROW - 3 + row % 7;
        for (int at = row_starts[row]; at < row_starts[row + 1]; at++)
            columns[at] = (row + 263 * (at - row_starts[row])) % ROWS;
    }
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        double (*run)(void);
        int rounds;
    } kernels[] = {{"triad", triad, 40},
                   {"triad_in_l1", triad_in_l1, 3000000},
                   {"stencil", stencil, 50},
                   {"product", product, 20},
                   {"sparse", sparse, 60},
                   {"calls", calls, 150},
                   {"exponentials", exponentials, 60}};
    for (size_t i = 0; argc == 3 && i < sizeof kernels / sizeof *kernels; i++) {
        if (strcmp(argv[1], kernels[i].name) != 0)
            continue;
        prepare();
        double start = clock_seconds(), flops = 0, rounds = strtod(argv[2], NULL) * kernels[i].rounds;
        for (long round = 0; round < (long)rounds; round++)
            flops += kernels[i].run();
        printf("%.0f %.6f\n", flops, clock_seconds() - start);
        return 0;
    }
    return 2;
}
