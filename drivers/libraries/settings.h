/* The libraries suite's settings and the names in its samples, which the front end shares. */
#ifndef RAFTER_DRIVERS_LIBRARIES_SETTINGS_H
#define RAFTER_DRIVERS_LIBRARIES_SETTINGS_H

#include "common/options.h"
#include "drivers/node/settings.h"

#define DEVICE_LIBRARY "library"
#define TEST_GEMM "gemm"
/* The FMA loop on the same CPUs, which a product's rate is held against. */
#define TEST_GEMM_CEILING "gemm_ceiling"
/* The rows and columns of each matrix. */
#define PARAMETER_ORDER "order"
/* The name of a library that does not identify itself, and of the one that is known to be Netlib's. */
#define BLAS_UNNAMED "unidentified BLAS"
#define BLAS_REFERENCE "reference BLAS"

typedef struct {
    WorkerSettings worker;
    const char *blas;
    int threads, largest_order;
    int placement; /* a Placement */
} LibrariesSettings;

extern const Option libraries_options[];

#endif
