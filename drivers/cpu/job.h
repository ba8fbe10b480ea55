/* A job: one case, with the crew, kernel and memory that it runs on. */
#ifndef RAFTER_DRIVERS_CPU_JOB_H
#define RAFTER_DRIVERS_CPU_JOB_H

#include "drivers/cpu/crew.h"
#include "drivers/harness/sampler.h"
#include "kernels/kernel.h"

typedef struct Job Job;

/* One thread's part in a job. */
typedef struct {
    char *buffer;
    size_t *position; /* for work that goes through the buffer bit by bit; it lasts for the stage */
    int member;       /* position in the crew */
} Share;

struct Job {
    Case timing; /* its seam is filled in when the stage runs */
    const Crew *crew;
    const KernelSet *set;
    const Kernel *kernel;
    KernelArguments arguments;   /* per thread, without base and passes */
    size_t offset, buffer_bytes; /* the part of each thread's buffer that it uses */
    size_t block_bytes;          /* these three are for work_blocks */
    uint64_t blocks, reuses;
    size_t evicting_bytes;   /* for ready_chase */
    bool times_first_thread; /* otherwise all threads are timed */
    void (*work)(const Job *job, Share share, uint64_t iterations);
    void (*prepare)(const Job *job, Share share); /* optional: before the stage's samples */
    bool (*verify)(const Job *job, Share share);  /* optional: then this */
    void (*ready)(const Job *job, Share share);   /* optional: before each visit's */
};

#endif
