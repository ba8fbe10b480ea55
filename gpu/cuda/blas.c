/* Calls cuBLAS 11 or later through its binary interface, so that the build needs none of its files. */
#include "gpu/cuda/blas.h"

#include <dlfcn.h>
#include <library_types.h>
#include <stdio.h>

#include "gpu/cuda/nvidia.h"

/* From cublasOperation_t, cublasComputeType_t and cublasGemmAlgo_t. */
enum { AS_IS = 0, TRANSPOSED = 1, COMPUTE_32F = 68, COMPUTE_64F = 70, COMPUTE_TF32 = 77, ANY_ALGORITHM = -1 };

/* From cublasStatus_t: what leaves the device usable for the other parts. */
enum { ALLOCATION_FAILED = 3, ARCHITECTURE_MISMATCH = 8, NOT_SUPPORTED = 15 };

typedef int (*Create)(void **handle);
typedef int (*Destroy)(void *handle);
typedef int (*SetStream)(void *handle, cudaStream_t stream);
typedef int (*Gemm)(void *handle, int a_operation, int b_operation, int m, int n, int k, const void *alpha,
                    const void *a, cudaDataType a_type, int lda, const void *b, cudaDataType b_type, int ldb,
                    const void *beta, void *c, cudaDataType c_type, int ldc, int compute_type, int algorithm);

static bool blas_open(Blas *blas, cudaStream_t stream, Failure *failure)
{
    if (CUDART_VERSION < 11000)
        return fail(failure, STATUS_UNAVAILABLE, "the worker was built with a CUDA older than 11");
    char name[32];
    snprintf(name, sizeof name, "libcublas.so.%d", CUDART_VERSION / 1000);
    blas->library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!blas->library)
        return fail(failure, STATUS_UNAVAILABLE, "cuBLAS cannot be loaded: %s", dlerror());
    Create create = (Create)dlsym(blas->library, "cublasCreate_v2");
    SetStream set_stream = (SetStream)dlsym(blas->library, "cublasSetStream_v2");
    if (!create || !set_stream || !dlsym(blas->library, "cublasGemmEx") ||
        !dlsym(blas->library, "cublasDestroy_v2"))
        return fail(failure, STATUS_UNAVAILABLE, "%s lacks a function that is needed", name);
    int status = create(&blas->handle);
    if (status != 0) {
        blas->handle = NULL;
        return fail(failure, STATUS_UNAVAILABLE, "cublasCreate failed with status %d", status);
    }
    status = set_stream(blas->handle, stream);
    return status == 0 || fail(failure, STATUS_FAILED, "cublasSetStream failed with status %d", status);
}

bool blas_multiply(Blas *blas, cudaStream_t stream, const Product *product, Failure *failure)
{
    static const double doubles[] = {0, 1};
    static const float floats[] = {0, 1};
    static const struct {
        cudaDataType data;
        int compute;
        const void *zero, *one;
    } types[] = {[TENSOR_FP64] = {CUDA_R_64F, COMPUTE_64F, &doubles[0], &doubles[1]},
                 [TENSOR_TF32] = {CUDA_R_32F, COMPUTE_TF32, &floats[0], &floats[1]},
                 [TENSOR_FP16] = {CUDA_R_16F, COMPUTE_32F, &floats[0], &floats[1]}};
    if (!blas->handle && !blas_open(blas, stream, failure))
        return false;
    int n = product->order;
    cudaDataType data = types[product->type].data;
    int status = ((Gemm)dlsym(blas->library, "cublasGemmEx"))(
        blas->handle, TRANSPOSED, AS_IS, n, n, n, types[product->type].one, nvidia_address(product->a), data,
        n, nvidia_address(product->b), data, n, types[product->type].zero, nvidia_address(product->c), data,
        n, types[product->type].compute, ANY_ALGORITHM);
    bool is_missing =
        status == ALLOCATION_FAILED || status == ARCHITECTURE_MISMATCH || status == NOT_SUPPORTED;
    return status == 0 || fail(failure, is_missing ? STATUS_UNAVAILABLE : STATUS_FAILED,
                               "cublasGemmEx failed with status %d", status);
}

/* The library stays loaded: it has registered its own clean-up for the process's exit. */
void blas_close(Blas *blas)
{
    if (blas->handle)
        ((Destroy)dlsym(blas->library, "cublasDestroy_v2"))(blas->handle);
}
