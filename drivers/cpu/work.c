/* Applies kernels to a thread's share of a job. */
#include "drivers/cpu/work.h"

#include "common/clock.h"
#include "common/size.h"
#include "kernels/chase.h"
#include "kernels/reference.h"

/* The loading threads may be in other processes, so they cannot watch the chase. They run for longer than it
 * takes on any loaded memory system instead. */
#define LOADING_SECONDS_PER_LOAD 3e-6
#define LOADING_BLOCK (64 * KIB)

static KernelArguments arguments_for(const Job *job, char *base, uint64_t passes)
{
    KernelArguments arguments = job->arguments;
    arguments.base = base;
    arguments.passes = passes;
    return arguments;
}

void work_passes(const Job *job, Share share, uint64_t iterations)
{
    KernelArguments arguments = arguments_for(job, share.buffer, iterations);
    job->kernel->run(&arguments);
}

/* The thread's position lasts from job to job, so a block is always the one that was used longest ago. */
static void run_next_block(const Job *job, Share share, size_t block_bytes, uint64_t passes)
{
    if (*share.position + block_bytes > job->arguments.array_bytes)
        *share.position = 0;
    KernelArguments arguments = arguments_for(job, share.buffer + *share.position, passes);
    arguments.array_bytes = block_bytes;
    job->kernel->run(&arguments);
    *share.position += block_bytes;
}

void work_blocks(const Job *job, Share share, uint64_t iterations)
{
    for (uint64_t block = 0; block < iterations * job->blocks; block++)
        run_next_block(job, share, job->block_bytes, job->reuses);
}

void prepare_chase(const Job *job, Share share)
{
    if (share.member == 0)
        chase_link((ChaseLine *)share.buffer, job->arguments.array_bytes / sizeof(ChaseLine),
                   job->arguments.array_bytes);
}

/* A lap of the chase itself refills a shared cache more slowly than the neighbours empty it. */
void ready_chase(const Job *job, Share share)
{
    for (int sweep = 0; sweep < CHASE_SWEEPS; sweep++)
        chase_sweep((const ChaseLine *)share.buffer, job->arguments.array_bytes / sizeof(ChaseLine));
    for (int sweep = 0; sweep < 2; sweep++)
        chase_sweep((const ChaseLine *)(share.buffer - job->offset), job->evicting_bytes / sizeof(ChaseLine));
}

void work_chase(const Job *job, Share share, uint64_t iterations)
{
    if (share.member == 0) {
        chase_run((ChaseLine *)share.buffer, iterations);
        return;
    }
    double end =
        clock_seconds() + (double)iterations * (double)CHASE_LOADS_PER_ROUND * LOADING_SECONDS_PER_LOAD;
    size_t block_bytes =
        job->arguments.array_bytes < LOADING_BLOCK ? job->arguments.array_bytes : LOADING_BLOCK;
    while (clock_seconds() < end)
        run_next_block(job, share, block_bytes, 1);
}

bool verify_arrays(const Job *job, Share share)
{
    KernelArguments arguments = arguments_for(job, share.buffer, 1);
    job->kernel->run(&arguments);
    return reference_holds(job->set, job->kernel, &arguments);
}
