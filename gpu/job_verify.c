/* Checks on the device itself that a kernel does all the work that its job counts. */
#include <stdlib.h>
#include <string.h>

#include "gpu/job.h"

enum { CHECKED_PASSES = 2, CHECKED_GRANULES = 4 };

/* With a scale and an offset of 1 a chain counts its additions, exactly even in FP16. */
static uint32_t chains_checksum(const GpuJob *job, const KernelLaunch *launch)
{
    uint32_t additions = CHECKED_PASSES * GPU_CHAIN_STEPS / (job_traits(job)->work == WORK_FMA ? 1U : 2U),
             sum = 0;
    for (uint32_t thread = 0; thread < launch->threads; thread++)
        for (uint32_t chain = 0; chain < GPU_CHAINS; chain++)
            sum += 1 + chain + thread % 2 + additions;
    return sum * launch->blocks * job_lanes(job);
}

static uint32_t shared_checksum(const GpuJob *job, const KernelLaunch *launch)
{
    uint32_t sum = 0;
    for (uint32_t thread = 0; thread < launch->threads; thread++)
        for (uint32_t k = 0; k < GPU_VECTORS_PER_ROUND; k++)
            sum += 1 + 2 + k + thread;
    return sum * launch->blocks * launch->arguments.rounds * CHECKED_PASSES *
           (job->workspace->session->info.vector_bytes / 16);
}

/* How often a launch reads each byte of its working set. */
static uint32_t readings(const GpuJob *job, const KernelLaunch *launch)
{
    uint64_t bytes = (uint64_t)launch->blocks * launch->threads * launch->arguments.rounds *
                     session_round_bytes(job->workspace->session);
    return (uint32_t)(bytes / job->size) * CHECKED_PASSES;
}

static uint32_t load_checksum(const GpuJob *job, const KernelLaunch *launch)
{
    uint32_t sum = 0;
    for (uint64_t i = 0; i < job->size / 4; i++)
        sum += pattern_word(i, FINITE_MASK, FINITE_BITS);
    return sum * readings(job, launch);
}

/* The data are all one value, so every chain ends on the same number. The load kernels, which share the
 * polynomials' addressing, show that it reaches every element. */
static uint32_t polynomial_checksum(const GpuJob *job, const KernelLaunch *launch)
{
    uint64_t bits = (uint64_t)FINITE_BITS << 32 | FINITE_BITS;
    double element = 0, x = 0;
    memcpy(&element, &bits, sizeof element);
    for (uint32_t step = launch->arguments.passes * launch->arguments.rounds * job->depth; step > 0; step--)
        x += element;
    memcpy(&bits, &x, sizeof bits);
    uint32_t chains = session_round_bytes(job->workspace->session) / (uint32_t)sizeof(double);
    return (uint32_t)(bits >> 32) * chains * launch->threads * launch->blocks * launch->layers;
}

static uint32_t expected_checksum(const GpuJob *job, const KernelLaunch *launch)
{
    Work work = job_traits(job)->work;
    if (work == WORK_FMA || work == WORK_MUL_ADD)
        return chains_checksum(job, launch);
    if (work == WORK_SHARED)
        return shared_checksum(job, launch);
    return job->depth ? polynomial_checksum(job, launch) : load_checksum(job, launch);
}

static bool check_sum(const GpuJob *job, KernelLaunch launch, bool *is_right)
{
    Session *session = job->workspace->session;
    KernelReport report = {0};
    launch.arguments.is_checked = true;
    launch.arguments.scale = launch.arguments.offset = 1;
    launch_set_passes(&launch, CHECKED_PASSES);
    bool ok = session_fill(session, launch.to, job->size, job->depth ? 0 : FINITE_MASK, FINITE_BITS) &&
              session_fill(session, launch.report, sizeof report, 0, 0) &&
              session_launch(session, &launch, 1) &&
              session_fetch(session, &report, launch.report, sizeof report);
    *is_right = report.checksum == expected_checksum(job, &launch);
    return ok;
}

static bool check_stores(const GpuJob *job, KernelLaunch launch, bool *is_right)
{
    Session *session = job->workspace->session;
    uint64_t bytes = job->size / job_traits(job)->arrays;
    uint32_t *words = malloc(bytes), addend = job->kernel == GPU_UPDATE ? launch.arguments.bits : 0;
    if (!words)
        abort();
    bool ok = session_fill(session, launch.to, bytes, 0, 0) &&
              session_fill(session, launch.from, bytes, FINITE_MASK, FINITE_BITS) &&
              session_launch(session, &launch, 1) && session_fetch(session, words, launch.to, bytes);
    *is_right = ok;
    for (uint64_t i = 0; *is_right && i < bytes / 4; i++)
        *is_right = words[i] == pattern_word(i, FINITE_MASK, FINITE_BITS) + addend;
    free(words);
    return ok;
}

bool job_verify(const GpuJob *job)
{
    const KernelTraits *traits = job_traits(job);
    GpuJob reduced = *job;
    uint64_t most =
        (uint64_t)TILE_GRANULE * (traits->work == WORK_STREAMS ? GPU_STREAM_COUNT : CHECKED_GRANULES);
    if (traits->work != WORK_RESIDENT && reduced.size > most)
        reduced.size = most;
    bool is_right = false;
    if (!(traits->writes ? check_stores : check_sum)(&reduced, job_launch(&reduced), &is_right))
        return false;
    char what[128];
    snprintf(what, sizeof what, "the kernel %s%s%s in blocks of %u threads", traits->name,
             traits->precision ? " for " : "", traits->precision ? traits->precision : "",
             job->shape.threads);
    return is_right || session_wrong(job->workspace->session, what);
}
