/* A stencil and two matrix products, marked for Rafter's roofline. README.md goes from here to the chart. */
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#include <rafter_region.h>

enum { SWEEPS = 10, BLOCK = 64 };

typedef void Product(size_t n, const double *a, const double *b, double *c);

/* Writes each row on the thread that will use it, which puts its pages on that thread's NUMA node. */
static double *new_matrix(size_t n, double slope)
{
    double *matrix = malloc(n * n * sizeof *matrix);
    if (!matrix)
        return NULL;
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            matrix[i * n + j] = slope * (double)(i + j);
    return matrix;
}

/* Per cell: three adds and a multiply. Three rows fit in a cache, so one value comes from memory and one goes
 * back. */
static void stencil(size_t n, const double *restrict from, double *restrict to)
{
    rafter_region_begin("5-point stencil");
#pragma omp parallel for
    for (size_t i = 1; i < n - 1; i++)
        for (size_t j = 1; j < n - 1; j++)
            to[i * n + j] = 0.25 * (from[(i - 1) * n + j] + from[(i + 1) * n + j] + from[i * n + j - 1] +
                                    from[i * n + j + 1]);
    double cells = pow((double)n - 2, 2);
    rafter_region_end_mix("5-point stencil", 4 * cells, sizeof(double) * cells, sizeof(double) * cells, 0,
                          omp_get_max_threads());
}

/* The products state the bytes that no method can avoid: reading a and b, and updating c. Their points then
 * show how far each is from what a perfect use of the caches would allow. */
static void end_product(const char *name, size_t n)
{
    double bytes = sizeof(double) * pow((double)n, 2);
    rafter_region_end_mix(name, 2 * pow((double)n, 3), 2 * bytes, 0, bytes, omp_get_max_threads());
}

static void naive_product(size_t n, const double *restrict a, const double *restrict b, double *restrict c)
{
    rafter_region_begin("naive product");
#pragma omp parallel for
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < n; j++)
            for (size_t k = 0; k < n; k++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
    end_product("naive product", n);
}

static void add_block_product(size_t n, const double *restrict a, const double *restrict b,
                              double *restrict c)
{
    for (size_t i = 0; i < BLOCK; i++)
        for (size_t k = 0; k < BLOCK; k++)
            for (size_t j = 0; j < BLOCK; j++)
                c[i * n + j] += a[i * n + k] * b[k * n + j];
}

static void blocked_product(size_t n, const double *a, const double *b, double *c)
{
    rafter_region_begin("blocked product");
#pragma omp parallel for collapse(2)
    for (size_t i = 0; i < n; i += BLOCK)
        for (size_t j = 0; j < n; j += BLOCK)
            for (size_t k = 0; k < n; k += BLOCK)
                add_block_product(n, &a[i * n + k], &b[k * n + j], &c[i * n + j]);
    end_product("blocked product", n);
}

/* The sweeps leave a plane as it is. */
static int run_stencil(size_t n)
{
    double *even = new_matrix(n, 1), *odd = new_matrix(n, 1);
    for (int sweep = 0; even && odd && sweep < SWEEPS; sweep++)
        stencil(n, sweep % 2 ? odd : even, sweep % 2 ? even : odd);
    int is_right = even && odd && even[n + 1] == 2;
    free(even);
    free(odd);
    return is_right;
}

/* The first element is the sum of the squares below n. */
static int run_product(size_t n, Product *multiply)
{
    double *a = new_matrix(n, 1), *b = new_matrix(n, 1), *c = new_matrix(n, 0), side = (double)n;
    if (a && b && c)
        multiply(n, a, b, c);
    int is_right = a && b && c && c[0] == (side - 1) * side * (2 * side - 1) / 6;
    free(a);
    free(b);
    free(c);
    return is_right;
}

int main(int argc, char **argv)
{
    long grid = argc > 1 ? strtol(argv[1], NULL, 10) : 8000,
         matrix = argc > 2 ? strtol(argv[2], NULL, 10) : 960;
    if (grid < 3 || grid > 100000 || matrix < BLOCK || matrix > 100000 || matrix % BLOCK != 0) {
        fprintf(stderr, "usage: %s [GRID_SIDE [MATRIX_SIDE]], the latter a multiple of %d\n", argv[0], BLOCK);
        return 2;
    }
    if (run_stencil((size_t)grid) && run_product((size_t)matrix, naive_product) &&
        run_product((size_t)matrix, blocked_product))
        return 0;
    fputs("out of memory, or a wrong result\n", stderr);
    return 1;
}
