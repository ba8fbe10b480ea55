/* A BLAS with the fault that STAND_IN names. With "environment" it prints the thread counts that it was
 * given. */
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is(const char *fault)
{
    const char *chosen = getenv("STAND_IN");
    return chosen && strcmp(chosen, fault) == 0;
}

__attribute__((constructor)) static void print_environment(void)
{
    static const char *const names[] = {"OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS",
                                        "MKL_NUM_THREADS", "BLIS_IC_NT",           "OMP_PROC_BIND"};
    for (size_t i = 0; is("environment") && i < sizeof names / sizeof *names; i++) {
        const char *value = getenv(names[i]);
        printf("%s%s", value ? value : "-", i + 1 < sizeof names / sizeof *names ? " " : "\n");
    }
    fflush(stdout);
}

/* 0 where the call is to do nothing. */
static int order_of(const void *m)
{
    static int calls;
    int32_t order = 0;
    int64_t wide = 0;
    memcpy(&order, m, sizeof order);
    if (is("wide") || is("wide-exit"))
        memcpy(&wide, m, sizeof wide);
    if (wide < 0 && is("wide-exit"))
        exit(0);
    if (is("crash") && order == 16)
        raise(SIGKILL);
    return wide < 0 || (is("tires") && ++calls > 100) ? 0 : order;
}

#define GEMM(name, real, is_slightly_wrong)                                                                  \
    void name(const char *transpose_a, const char *transpose_b, const void *m, const void *n, const void *k, \
              const real *alpha, const real *a, const void *lda, const real *b, const void *ldb,             \
              const real *beta, real c[], const void *ldc)                                                   \
    {                                                                                                        \
        int order = order_of(m);                                                                             \
        for (int i = 0; i < order * order; i++) {                                                            \
            c[i] = 0;                                                                                        \
            for (int step = 0; step < order; step++)                                                         \
                c[i] += a[step * order + i % order] * b[i / order * order + step];                           \
        }                                                                                                    \
        if (order == 24 && (is_slightly_wrong))                                                              \
            c[77] += (real)(sizeof(real) == sizeof(double) ? 1e-9 : 1e-2);                                   \
    }
// NOLINTBEGIN(clang-diagnostic-missing-prototypes): they are found by name, at run time
GEMM(dgemm_, double, is("dgemm"))
GEMM(sgemm_, float, is("sgemm"))
// NOLINTEND(clang-diagnostic-missing-prototypes)
