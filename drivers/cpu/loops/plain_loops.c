/* Plain C, left to the compiler at -O3 with fusing allowed. No fit sees these loops. Their data stays finite
 * over any number of passes. */
#include "drivers/cpu/loops/plain_loops.h"

#include "drivers/cpu/loops/settings.h"
#include "kernels/vector.h"

/* Partial sums hide an addition's latency, which a compiler may not do unless told that order does not
 * matter. */
enum { SUMS = 4 * LANES };

#define ARRAY(k) ((double *)(given->base + (k)*given->stride))
#define COUNT (given->array_bytes / sizeof(double))
/* Compilers trust `restrict` on parameters, and only until the function is inlined. */
#define LOOP static __attribute__((noinline))

LOOP double sum_products(const double *a, const double *b, size_t count)
{
    double sums[SUMS] = {0}, sum = 0;
    for (size_t i = 0; i < count; i += SUMS)
        for (size_t k = 0; k < SUMS; k++)
            sums[k] += a[i + k] * b[i + k];
    for (size_t k = 0; k < LANES; k++)
        sum += (sums[k] + sums[k + LANES]) + (sums[k + 2 * LANES] + sums[k + 3 * LANES]);
    return sum;
}

LOOP double sum_squares(const double *a, size_t count)
{
    double sums[SUMS] = {0}, sum = 0;
    for (size_t i = 0; i < count; i += SUMS)
        for (size_t k = 0; k < SUMS; k++)
            sums[k] += a[i + k] * a[i + k];
    for (size_t k = 0; k < LANES; k++)
        sum += (sums[k] + sums[k + LANES]) + (sums[k + 2 * LANES] + sums[k + 3 * LANES]);
    return sum;
}

LOOP double triad(double *restrict a, const double *b, const double *c, const double *d, size_t count)
{
    for (size_t i = 0; i < count; i++)
        a[i] = b[i] + c[i] * d[i];
    return 0;
}

LOOP double rotate(double *restrict x, double *restrict y, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double old = x[i];
        x[i] = 0.6 * old + 0.8 * y[i];
        y[i] = 0.6 * y[i] - 0.8 * old;
    }
    return 0;
}

LOOP double multiply(double *restrict real_part, double *restrict imaginary, const double *a, const double *b,
                     const double *c, const double *d, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        real_part[i] = a[i] * c[i] - b[i] * d[i];
        imaginary[i] = a[i] * d[i] + b[i] * c[i];
    }
    return 0;
}

LOOP double jacobi2d(double *restrict a, const double *b, size_t count)
{
    for (size_t i = LOOP_ROW; i + LOOP_ROW < count; i++)
        a[i] = 0.25 * ((b[i - 1] + b[i + 1]) + (b[i - LOOP_ROW] + b[i + LOOP_ROW]));
    return 0;
}

LOOP double jacobi3d(double *restrict a, const double *b, size_t count, size_t plane)
{
    for (size_t i = plane; i + plane < count; i++)
        a[i] = ((b[i - 1] + b[i + 1]) + (b[i - LOOP_ROW] + b[i + LOOP_ROW]) + (b[i - plane] + b[i + plane])) *
               (1.0 / 6);
    return 0;
}

/* By columns, with a short vector repeated along the rows. */
LOOP double matrix_times_vector(const double *matrix, size_t count)
{
    static const double x[MATRIX_COLUMNS_AT_ONCE] = {0.3, -0.7, 0.9, -0.2, 0.6, -0.8, 0.4, -0.4};
    const size_t group = (size_t)MATRIX_ROWS * MATRIX_COLUMNS_AT_ONCE;
    double y[MATRIX_ROWS] = {0};
    for (size_t first = 0; first + group <= count; first += group)
        for (size_t column = 0; column < MATRIX_COLUMNS_AT_ONCE; column++)
            for (size_t row = 0; row < MATRIX_ROWS; row++)
                y[row] += matrix[first + column * MATRIX_ROWS + row] * x[column];
    __asm__ volatile("" : : "r"(y) : "memory");
    return y[0] + y[MATRIX_ROWS - 1];
}

LOOP double update(double *restrict a, double *restrict b, double *restrict c, double *restrict d,
                   double *restrict e, double *restrict f, double *restrict g, double *restrict h,
                   const double *source, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        a[i] = source[i] - a[i];
        b[i] = source[i] - b[i];
        c[i] = source[i] - c[i];
        d[i] = source[i] - d[i];
        e[i] = source[i] - e[i];
        f[i] = source[i] - f[i];
        g[i] = source[i] - g[i];
        h[i] = source[i] - h[i];
    }
    return 0;
}

/* The series of the exponential function. */
LOOP double series(double *restrict a, const double *b, size_t count)
{
    static const double terms[] = {1,         1,         1.0 / 2,    1.0 / 6,    1.0 / 24,
                                   1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320};
    for (size_t i = 0; i < count; i++) {
        double sum = terms[8];
        for (int power = 7; power >= 0; power--)
            sum = sum * b[i] + terms[power];
        a[i] = sum;
    }
    return 0;
}

#define PASS_dot sum_products(ARRAY(0), ARRAY(1), COUNT)
#define PASS_norm sum_squares(ARRAY(0), COUNT)
#define PASS_triad4 triad(ARRAY(0), ARRAY(1), ARRAY(2), ARRAY(3), COUNT)
#define PASS_rotate rotate(ARRAY(0), ARRAY(1), COUNT)
#define PASS_multiply multiply(ARRAY(0), ARRAY(1), ARRAY(2), ARRAY(3), ARRAY(4), ARRAY(5), COUNT)
#define PASS_stencil2d jacobi2d(ARRAY(0), ARRAY(1), COUNT)
#define PASS_stencil3d jacobi3d(ARRAY(0), ARRAY(1), COUNT, (size_t)given->parameter)
#define PASS_matvec matrix_times_vector(ARRAY(0), COUNT)
#define PASS_update8                                                                                         \
    update(ARRAY(0), ARRAY(1), ARRAY(2), ARRAY(3), ARRAY(4), ARRAY(5), ARRAY(6), ARRAY(7), ARRAY(8), COUNT)
#define PASS_polynomial series(ARRAY(0), ARRAY(1), COUNT)

/* The barrier keeps a pass that only reads from being hoisted or dropped. */
#define DEFINE_LOOP(name, ...)                                                                               \
    static double run_##name(const KernelArguments *given)                                                   \
    {                                                                                                        \
        double result = 0;                                                                                   \
        for (uint64_t pass = given->passes; pass > 0; pass--) {                                              \
            result = PASS_##name;                                                                            \
            __asm__ volatile("" : : "m"(result) : "memory");                                                 \
        }                                                                                                    \
        return result;                                                                                       \
    }
PLAIN_LOOPS(DEFINE_LOOP)

#define DESCRIBE_LOOP(name, description, arrays, ...)                                                        \
    {#name, description, run_##name, FAMILY_BANDWIDTH, OPERATION_MOVE, {0, 0, 0, 0}, arrays, 0, false},
extern const Kernel VARIANT_SYMBOL(plain_loops)[];
const Kernel VARIANT_SYMBOL(plain_loops)[] = {PLAIN_LOOPS(DESCRIBE_LOOP)};
