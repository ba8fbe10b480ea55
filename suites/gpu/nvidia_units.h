/* What one of NVIDIA's multiprocessors can do per cycle. No driver reports it. */
#ifndef RAFTER_SUITES_GPU_NVIDIA_UNITS_H
#define RAFTER_SUITES_GPU_NVIDIA_UNITS_H

/* 0 is unknown, or differs among the products of one capability. */
typedef struct {
    int fp32, fp16, tensor_fp64, tensor_tf32, tensor_fp16; /* FMAs */
    int shared_bytes, l1_bytes;
} GpuUnits;

/* All zero for a compute capability that is not known, or none. */
GpuUnits nvidia_units(double capability);

#endif
