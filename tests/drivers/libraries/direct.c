/* bench-direct-gemm dgemm|sgemm ORDER: the best flop/s of three seconds of calls, from a program linked with
 * OpenBLAS. A guest's two threads can run at half speed for all of a shorter time. */
#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "common/clock.h"
#include "common/size.h"
#include "kernels/kernel.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int n = (int)strtol(argv[2], NULL, 10), element_bytes = argv[1][0] == 'd' ? 8 : 4;
    size_t bytes = ((size_t)n * (size_t)n * (size_t)element_bytes / KERNEL_ALIGNMENT + 1) * KERNEL_ALIGNMENT;
    size_t room = (3 * bytes / HUGE_PAGE_BYTES + 1) * HUGE_PAGE_BYTES;
    char *data = aligned_alloc(HUGE_PAGE_BYTES, room);
    if (!data)
        return 1;
    madvise(data, room, MADV_HUGEPAGE);
    kernel_fill(data, 3 * bytes, element_bytes, 1);
    void *a = data, *b = data + bytes, *c = data + 2 * bytes;
    double flops = 2.0 * n * n * n, best = 0;
    int calls = (int)ceil(2e7 / flops);
    for (double end = clock_seconds() + 3; clock_seconds() < end;) {
        double start = clock_seconds();
        for (int call = 0; call < calls; call++)
            if (element_bytes == 8)
                cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
            else
                cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, a, n, b, n, 0, c, n);
        best = fmax(best, calls * flops / (clock_seconds() - start));
    }
    printf("%.0f\n", best);
    free(data);
    return 0;
}
