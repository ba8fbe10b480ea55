/* A BLAS, loaded at run time and called through the Fortran interface that all of them have. */
#ifndef RAFTER_DRIVERS_LIBRARIES_BLAS_H
#define RAFTER_DRIVERS_LIBRARIES_BLAS_H

#include <stddef.h>

#include "drivers/libraries/messages.h"

/* The last two are the lengths of Fortran's strings. */
typedef void Gemm(const char *transpose_a, const char *transpose_b, const int32_t *m, const int32_t *n,
                  const int32_t *k, const void *alpha, const void *a, const int32_t *lda, const void *b,
                  const int32_t *ldb, const void *beta, void *c, const int32_t *ldc, size_t, size_t);

typedef struct {
    Gemm *dgemm, *sgemm;
    BlasIdentity identity;
} Blas;

/* A NULL file is the system's. It stays loaded. */
bool blas_load(Blas *blas, const char *file, Failure *failure);

/* A build with 64-bit integers gets an argument that it must refuse, and may end the process for it. */
bool blas_takes_32_bit_integers(const Blas *blas);

/* C = A B, `calls` times. */
void blas_multiply(const Blas *blas, int element_bytes, int order, const void *a, const void *b, void *c,
                   uint64_t calls);

#endif
