/* A job: one kernel in one launch shape on one working set, with its counts and the check of its results. */
#ifndef RAFTER_GPU_JOB_H
#define RAFTER_GPU_JOB_H

#include "gpu/session.h"

/* A tile is threads * rounds * session_round_bytes. Working sets of tiled kernels are multiples of this,
 * which holds two of the largest; that of GPU_STREAMS is a multiple of GPU_STREAM_COUNT such. */
enum { TILE_GRANULE = 128 * 1024 };

typedef struct {
    uint32_t threads;
    uint32_t count; /* rounds per tile; for kernels without tiles, blocks per multiprocessor */
} Shape;

/* What jobs run on: `arena` holds the largest working set, and `report` one KernelReport. */
typedef struct {
    Session *session;
    DeviceBuffer arena, report;
} Workspace;

typedef struct {
    Workspace *workspace;
    GpuKernel kernel;
    Shape shape;
    uint64_t size;
    uint32_t depth; /* for the polynomials */
} GpuJob;

/* A case that runs the job, which must stay where it is. */
Case job_case(GpuJob *job, const char *test);

/* Runs the job on known data, at a reduced size if it is large, and compares with what the host computes.
 * It overwrites the arena. */
bool job_verify(const GpuJob *job);

/* For job_verify: the launch of one pass, the same for many, and how many numbers a chain holds, which is 0
 * in a precision that the device lacks. */
KernelLaunch job_launch(const GpuJob *job);
void launch_set_passes(KernelLaunch *launch, uint32_t passes);
uint32_t job_lanes(const GpuJob *job);

typedef enum {
    WORK_NONE,
    WORK_FMA,
    WORK_MUL_ADD,
    WORK_SHARED,
    WORK_RESIDENT,
    WORK_TILES,
    WORK_STREAMS,
    WORK_KINDS
} Work;

typedef struct {
    const char *name, *precision;
    Work work;
    uint32_t arrays, accesses; /* the working set's parts, and how often a pass loads or stores each byte */
    bool writes;
} KernelTraits;

const KernelTraits *job_traits(const GpuJob *job);

#endif
