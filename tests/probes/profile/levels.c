/* Loops whose named bytes in memory are known, behind a last cache of 4 MiB. Each prints NAME and what it
 * only reads, only writes, updates and streams. */
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL __attribute__((noinline)) static

enum { SIDE = 1024, CELLS = SIDE * SIDE, ROUNDS = 6, LINE = 8 };
static volatile long side = SIDE;
static volatile double sink;

KERNEL void triad(long count, double *restrict a, const double *restrict b, const double *restrict c)
{
    for (long i = 0; i < count; i++)
        a[i] = b[i] + 3 * c[i];
}

KERNEL void update(long count, double *restrict a, const double *restrict b)
{
    for (long i = 0; i < count; i++)
        a[i] += 3 * b[i];
}

KERNEL void stencil(long n, double *restrict to, const double *restrict from)
{
    for (long i = 1; i < n - 1; i++)
        for (long j = 1; j < n - 1; j++)
            to[i * n + j] =
                from[(i - 1) * n + j] + from[(i + 1) * n + j] + from[i * n + j - 1] + from[i * n + j + 1];
}

KERNEL void streaming(long count, double *to)
{
    for (long i = 0; i < count; i += 2)
        _mm_stream_pd(to + i, _mm_setzero_pd());
}

KERNEL void copying(void *to, const void *from, long words)
{
    __asm__ volatile("rep movsq" : "+D"(to), "+S"(from), "+c"(words) : : "memory");
}

KERNEL void striding(long count, const double *from)
{
    double sum = 0;
    for (long i = 0; i < count; i += LINE)
        sum += from[i];
    sink = sum;
}

__attribute__((target("avx2"))) KERNEL void gathering(long count, const double *from)
{
    __m256d sum = _mm256_setzero_pd();
    for (long i = 0; i < count; i += 4L * LINE)
        sum += _mm256_i32gather_pd(from + i, _mm_set_epi32(3 * LINE, 2 * LINE, LINE, 0), 8);
    sink = sum[0];
}

KERNEL void resident(long count, double *values, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        for (long i = 0; i < count; i++)
            values[i] += 1;
        __asm__ volatile("" ::: "memory");
    }
}

KERNEL void borderline(long count, const double *values, int rounds)
{
    double sum = 0;
    for (int round = 0; round < rounds; round++)
        for (long i = 0; i < count; i++)
            sum += values[i];
    sink = sum;
}

static void expect(const char *name, int read, int written, int updated, int streamed)
{
    double array = 8.0 * CELLS * ROUNDS;
    printf("%s %.0f %.0f %.0f %.0f\n", name, read * array, written * array, updated * array,
           streamed * array);
}

/* Each loop's arrays were last used three caches ago. */
int main(void)
{
    long cells = side * side;
    double *a = calloc(6 * (size_t)CELLS, sizeof *a), *b = a + cells, *c = b + cells, *d = c + cells,
           *e = d + cells, *f = e + cells;
    for (int round = 0; round < ROUNDS; round++) {
        triad(cells, a, b, c);
        update(cells, d, e);
        stencil(side, a, b);
        streaming(cells, c);
        copying(d, e, cells);
        striding(cells, f);
        if (__builtin_cpu_supports("avx2"))
            gathering(cells, c);
        striding(cells, f);
    }
    resident(cells / 16, a, 400);
    borderline(cells * 3 / 8, b, 20);
    expect("triad", 2, 1, 0, 0);
    expect("update", 1, 0, 1, 0);
    expect("stencil", 1, 1, 0, 0);
    expect("streaming", 0, 0, 0, 1);
    expect("copying", 1, 1, 0, 0);
    if (__builtin_cpu_supports("avx2")) {
        expect("striding", 2, 0, 0, 0);
        expect("gathering", 1, 0, 0, 0);
    }
    free(a);
    return 0;
}
