/* Matrix products through cuBLAS, which is loaded at run time so that the worker starts without it. */
#ifndef RAFTER_GPU_CUDA_BLAS_H
#define RAFTER_GPU_CUDA_BLAS_H

#include <cuda_runtime_api.h>

#include "gpu/device.h"

/* Zero to begin with. */
typedef struct {
    void *library, *handle;
} Blas;

/* The first call loads the library, and fails with STATUS_UNAVAILABLE if it cannot. */
bool blas_multiply(Blas *blas, cudaStream_t stream, const Product *product, Failure *failure);
void blas_close(Blas *blas);

#endif
