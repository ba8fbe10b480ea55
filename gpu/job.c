/* Turns a job into launches, and counts its work from the launch that does it. */
#include "gpu/job.h"

/* The clock comes from a timer that may tick only once per microsecond. */
#define LEAST_CLOCKED_NANOSECONDS 200000
enum { SHARED_ROUNDS = 16 };

const KernelTraits *job_traits(const GpuJob *job)
{
    static const KernelTraits traits[GPU_KERNELS] = {
        [GPU_FMA_FP64] = {"fma", "fp64", WORK_FMA, 0, 0, false},
        [GPU_FMA_FP32] = {"fma", "fp32", WORK_FMA, 0, 0, false},
        [GPU_FMA_FP16] = {"fma", "fp16", WORK_FMA, 0, 0, false},
        [GPU_MUL_ADD_FP64] = {"mul_add", "fp64", WORK_MUL_ADD, 0, 0, false},
        [GPU_MUL_ADD_FP32] = {"mul_add", "fp32", WORK_MUL_ADD, 0, 0, false},
        [GPU_MUL_ADD_FP16] = {"mul_add", "fp16", WORK_MUL_ADD, 0, 0, false},
        [GPU_SHARED] = {"load", NULL, WORK_SHARED, 0, 1, false},
        [GPU_RESIDENT_LOAD] = {"load", NULL, WORK_RESIDENT, 1, 1, false},
        [GPU_RESIDENT_POLYNOMIAL] = {"polynomial", "fp64", WORK_RESIDENT, 1, 1, false},
        [GPU_LOAD] = {"load", NULL, WORK_TILES, 1, 1, false},
        [GPU_POLYNOMIAL] = {"polynomial", "fp64", WORK_TILES, 1, 1, false},
        [GPU_COPY] = {"copy", NULL, WORK_TILES, 2, 2, true},
        [GPU_UPDATE] = {"update", NULL, WORK_TILES, 1, 2, true},
        [GPU_STREAMS] = {"streams_copy", "fp64", WORK_STREAMS, 2, 2, true},
    };
    return &traits[job->kernel];
}

uint32_t job_lanes(const GpuJob *job)
{
    return job->workspace->session->info.lanes[(job->kernel - GPU_FMA_FP64) % PRECISIONS];
}

KernelLaunch job_launch(const GpuJob *job)
{
    const KernelTraits *traits = job_traits(job);
    const Workspace *workspace = job->workspace;
    uint64_t array_bytes = traits->arrays ? job->size / traits->arrays : 0;
    uint64_t round_bytes = (uint64_t)job->shape.threads * session_round_bytes(workspace->session);
    /* With a scale of -1 a chain alternates between two values for ever. */
    KernelLaunch launch = {.kernel = job->kernel,
                           .blocks = (uint32_t)workspace->session->info.multiprocessors * job->shape.count,
                           .layers = 1,
                           .threads = job->shape.threads,
                           .to = {&workspace->arena, traits->arrays == 2 ? array_bytes : 0},
                           .from = start_of(&workspace->arena),
                           .report = start_of(&workspace->report),
                           .arguments = {.count = array_bytes / workspace->session->info.vector_bytes,
                                         .scale = -1,
                                         .offset = 0.7,
                                         .passes = 1,
                                         .rounds = SHARED_ROUNDS,
                                         .depth = job->depth,
                                         .bits = 1}};
    if (traits->work == WORK_RESIDENT) {
        launch.arguments.rounds = (uint32_t)((array_bytes + round_bytes - 1) / round_bytes);
    } else if (traits->work == WORK_TILES) {
        launch.arguments.rounds = job->shape.count;
        launch.blocks = (uint32_t)(array_bytes / round_bytes / job->shape.count);
    } else if (traits->work == WORK_STREAMS) {
        launch.arguments.count = array_bytes / GPU_STREAM_COUNT / sizeof(double);
        launch.blocks = (uint32_t)(launch.arguments.count / launch.threads);
    }
    return launch;
}

void launch_set_passes(KernelLaunch *launch, uint32_t passes)
{
    *(launch->kernel >= GPU_LOAD ? &launch->layers : &launch->arguments.passes) = passes;
}

static bool enqueue(void *context, uint64_t iterations)
{
    const GpuJob *job = context;
    Session *session = job->workspace->session;
    KernelLaunch most = job_launch(job), rest = most;
    launch_set_passes(&most, GPU_MOST_PASSES);
    launch_set_passes(&rest, (uint32_t)(iterations % GPU_MOST_PASSES));
    return session_launch(session, &most, iterations / GPU_MOST_PASSES) &&
           session_launch(session, &rest, iterations % GPU_MOST_PASSES > 0);
}

static double run(void *context, uint64_t iterations, Failure *failure)
{
    const GpuJob *job = context;
    return session_time_on_device(job->workspace->session, enqueue, context, iterations);
}

/* A failure here shows again, and is reported, in the next run. */
static Conditions observe_clock(void *context)
{
    const Workspace *workspace = ((const GpuJob *)context)->workspace;
    Session session = *workspace->session;
    Failure unreported;
    KernelReport report = {0};
    session.failure = &unreported;
    if (!session_fetch(&session, &report, start_of(&workspace->report), sizeof report) ||
        report.nanoseconds < LEAST_CLOCKED_NANOSECONDS)
        return (Conditions){0};
    return (Conditions){.clock_hz = 1e9 * (double)report.cycles / (double)report.nanoseconds};
}

Case job_case(GpuJob *job, const char *test)
{
    const KernelTraits *traits = job_traits(job);
    KernelLaunch launch = job_launch(job);
    double threads = (double)launch.blocks * launch.threads;
    Case item = {
        .label = session_label(job->workspace->session, test, traits->name), .run = run, .context = job};
    CaseLabel *label = &item.label;
    label->precision = traits->precision;
    label->size = job->size;
    case_label_add(label, "block_threads", launch.threads);
    case_label_add(label, "blocks", launch.blocks);
    if (traits->work == WORK_FMA || traits->work == WORK_MUL_ADD) {
        label->flops = threads * (double)GPU_CHAINS * (double)GPU_CHAIN_STEPS * job_lanes(job) *
                       (traits->work == WORK_FMA ? 2 : 1);
        item.observe = job->workspace->session->info.reads_clock ? observe_clock : NULL;
        return item;
    }
    double thread_bytes = traits->work == WORK_STREAMS ? (double)GPU_STREAM_COUNT * (double)sizeof(double)
                                                       : (double)launch.arguments.rounds *
                                                             session_round_bytes(job->workspace->session);
    /* Whole sectors are written, so nothing is read for a store. */
    label->bytes = label->traffic = threads * thread_bytes * traits->accesses;
    label->flops = label->bytes / sizeof(double) * 2 * job->depth;
    return item;
}
