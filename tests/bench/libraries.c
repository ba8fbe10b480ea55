/* Times other people's tuned loops by Rafter's rules: the best of many short samples, in named bytes.
 * "dgemm" prints OpenBLAS's flop/s; a working set in bytes prints B/s for memcpy, memset and the level-1
 * routines. */
#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "common/clock.h"
#include "common/size.h"
#include "kernels/kernel.h"

enum { ORDER = 2048, SAMPLE_BYTES = 1 << 24, GAP = 1088 / sizeof(double) };
#define SECONDS 2.0

typedef enum { MEMCPY, MEMSET, DCOPY, DSCAL, DAXPY, DDOT, DASUM, DSWAP, ROUTINES } Routine;

static const struct {
    const char *name;
    int arrays, named; /* named: how many array lengths a call loads and stores */
} routines[ROUTINES] = {{"memcpy", 2, 2}, {"memset", 1, 1}, {"dcopy", 2, 2}, {"dscal", 1, 2},
                        {"daxpy", 2, 3},  {"ddot", 2, 2},   {"dasum", 1, 1}, {"dswap", 2, 4}};

static double *filled(size_t bytes)
{
    bytes = (bytes / HUGE_PAGE_BYTES + 2) * HUGE_PAGE_BYTES;
    double *data = aligned_alloc(HUGE_PAGE_BYTES, bytes);
    if (!data)
        abort();
    madvise(data, bytes, MADV_HUGEPAGE);
    kernel_fill(data, bytes, sizeof(double), 1);
    return data;
}

static void call(Routine routine, double *a, double *b, int count)
{
    switch (routine) {
    case MEMCPY:
        memcpy(a, b, (size_t)count * sizeof *a);
        break;
    case MEMSET:
        memset(a, 0x3f, (size_t)count * sizeof *a);
        break;
    case DCOPY:
        cblas_dcopy(count, b, 1, a, 1);
        break;
    case DSCAL:
        cblas_dscal(count, -1, a, 1);
        break;
    case DAXPY:
        cblas_daxpy(count, 1e-9, b, 1, a, 1);
        break;
    case DDOT:
        cblas_ddot(count, a, 1, b, 1);
        break;
    case DASUM:
        cblas_dasum(count, a, 1);
        break;
    default:
        cblas_dswap(count, a, 1, b, 1);
    }
    __asm__ volatile("" ::: "memory");
}

static void time_routines(size_t bytes)
{
    double *data = filled(bytes), best[ROUTINES] = {0};
    size_t calls = 1 + SAMPLE_BYTES / bytes;
    for (double end = clock_seconds() + SECONDS; clock_seconds() < end;)
        for (Routine routine = 0; routine < ROUTINES; routine++) {
            int count = (int)(bytes / KERNEL_GRANULE / (size_t)routines[routine].arrays * KERNEL_GRANULE /
                              sizeof *data);
            call(routine, data, data + count + GAP, count);
            double start = clock_seconds();
            for (size_t i = 0; i < calls; i++)
                call(routine, data, data + count + GAP, count);
            best[routine] = fmax(best[routine], (double)(calls * sizeof *data) * count *
                                                    routines[routine].named / (clock_seconds() - start));
        }
    for (Routine routine = 0; routine < ROUTINES; routine++)
        printf("%.0f %s\n", best[routine], routines[routine].name);
    free(data);
}

static void time_dgemm(void)
{
    size_t elements = (size_t)ORDER * ORDER;
    double *data = filled(3 * elements * sizeof *data), best = 0;
    for (double end = clock_seconds() + SECONDS; clock_seconds() < end;) {
        double start = clock_seconds();
        cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, ORDER, ORDER, ORDER, 1, data, ORDER,
                    data + elements, ORDER, 0, data + 2 * elements, ORDER);
        best = fmax(best, 2.0 * ORDER * (double)elements / (clock_seconds() - start));
    }
    printf("%.0f\n", best);
    free(data);
}

int main(int argc, char **argv)
{
    double bytes = argc == 2 ? strtod(argv[1], NULL) : 0;
    if (bytes >= 2 * KERNEL_GRANULE)
        time_routines((size_t)bytes);
    else
        time_dgemm();
    return 0;
}
