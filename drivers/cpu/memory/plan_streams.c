/* Plans STREAM and the many-stream copies. */
#include <math.h>

#include "common/size.h"
#include "drivers/cpu/memory/jobs.h"
#include "drivers/cpu/memory/stages.h"
#include "drivers/cpu/work.h"

/* STREAM's rule for each array: four times the caches, and at least a million elements. */
enum { STREAM_CACHE_MULTIPLE = 4, STREAM_LEAST_ELEMENTS = 1000000, STREAM_ARRAYS = 3 };
enum { LATTICE_STREAMS = 19, LATTICE_CELLS = 110 * 110 * 110 };
/* Many threads share this much, or 8 times their caches. A pass then takes about as long on any thread count,
 * and the table of all counts grows only in proportion to their number. */
#define LATTICE_SHARED_BYTES GIB

static void add_stream_kernel(Plan *plan, Stage *stage, const char *test, const KernelSet *set,
                              const char *name, uint64_t array_bytes)
{
    const Kernel *kernel = kernel_find(set, name);
    if (!kernel)
        return;
    Job *job = plan_job(plan, stage, test, whole_crew(plan), set, kernel,
                        array_bytes * (uint64_t)kernel_arrays(kernel, 0), 0);
    case_label_add(&job->timing.label, PARAMETER_ARRAY_BYTES, (double)array_bytes);
    job->timing.insists = kernel->operation == OPERATION_TRIAD;
    if (!operation_is_in_place(kernel->operation))
        job->verify = verify_arrays;
}

void plan_stream(Plan *plan, Detail detail)
{
    /* No kernel follows one that writes the same values, so that validation cannot pass on stale data. */
    static const char *const kernels[] = {"copy",    "scale",    "add",    "triad",
                                          "copy_nt", "scale_nt", "add_nt", "triad_nt"};
    double multiple =
        fmax(STREAM_CACHE_MULTIPLE, (double)memory_settings(plan)->cache_multiple / (double)STREAM_ARRAYS);
    double wanted =
        fmax((double)crew_cache_bytes(whole_crew(plan)) * multiple, STREAM_LEAST_ELEMENTS * sizeof(double));
    uint64_t array_bytes = (uint64_t)fmin(wanted, (double)plan->memory_budget / (double)STREAM_ARRAYS);
    Stage *stage = plan_stage(plan, "STREAM", 5);
    const KernelSet *widest = plan_widest(plan, "fp64"), *set = widest;
    for (int width = 0; set && width < (detail < DETAIL_COARSE ? memory_settings(plan)->vector_widths : 1);
         width++) {
        for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
            add_stream_kernel(plan, stage, TEST_STREAM, set, kernels[i], array_bytes);
        set = catalog_widest(&plan->catalog, "fp64", set->lanes);
    }
    /* A copy moves what an update does, or with write-allocate what an axpy does. */
    add_stream_kernel(plan, stage, TEST_WRITE_ALLOCATE, widest, "update", array_bytes);
    add_stream_kernel(plan, stage, TEST_WRITE_ALLOCATE, widest, "axpy", array_bytes);
}

static uint64_t lattice_bytes(const Plan *plan, Detail detail, const Crew *crew)
{
    double cells = (double)LATTICE_CELLS * 2 * (double)LATTICE_STREAMS * sizeof(double) * crew->count;
    double past_caches = (double)memory_dram_size(plan, detail, crew, UINT64_MAX);
    return (uint64_t)fmin(fmax(fmin(cells, (double)LATTICE_SHARED_BYTES), past_caches),
                          (double)budget_per_thread_count(plan));
}

static void add_power_of_two(Plan *plan, Stage *stage, const Crew *crew, uint64_t size)
{
    double arrays = 2.0 * (double)LATTICE_STREAMS * crew->count;
    double array_bytes = fmax(KERNEL_GRANULE, exp2(floor(log2((double)size / arrays))));
    Job *job = memory_job(plan, stage, TEST_LATTICE, crew, "streams", (uint64_t)(array_bytes * arrays),
                          LATTICE_STREAMS);
    job->arguments.stride = job->arguments.array_bytes;
    job->timing.label.variant = VARIANT_POWER_OF_TWO;
}

static void add_thread_count(Plan *plan, Detail detail, Stage *stage, int threads)
{
    static const char *const strips[] = {"streams_strip64", "streams_strip4096", "streams_strip4096x4"};
    const Crew *crew = plan_crew(plan, "", NULL, threads);
    uint64_t size = lattice_bytes(plan, detail, crew);
    memory_job(plan, stage, TEST_TWO_STREAMS, crew, "streams", memory_dram_size(plan, detail, crew, size), 1);
    memory_job(plan, stage, TEST_LATTICE, crew, "streams", size, LATTICE_STREAMS);
    if (threads != plan->node->seats.count && (threads != 1 || (detail == DETAIL_LEAST && size > GIB)))
        return;
    add_power_of_two(plan, stage, crew, size);
    int contest = ++plan->contests;
    for (size_t i = 0; i < sizeof strips / sizeof *strips; i++)
        memory_job(plan, stage, TEST_LATTICE, crew, strips[i], size, LATTICE_STREAMS)->timing.contest =
            contest;
    memory_job(plan, stage, TEST_LATTICE, crew, "streams_update", size / 2, LATTICE_STREAMS);
}

void plan_many_streams(Plan *plan, Detail detail)
{
    Stage *stage = plan_stage(plan, "2 and 2x19 streams against threads", 10);
    add_thread_count(plan, detail, stage, plan->node->seats.count);
    for (int threads = 1; threads < plan->node->seats.count;
         threads = next_thread_count(plan, detail, threads))
        add_thread_count(plan, detail, stage, threads);
}

void plan_stream_count(Plan *plan, Detail detail)
{
    Stage *stage = plan_stage(plan, "1 to 32 pairs of streams", 3);
    stage->least_visits = 1;
    uint64_t size = memory_dram_size(plan, detail, whole_crew(plan), plan->memory_budget);
    for (int streams = 1; streams <= KERNEL_MOST_STREAMS;
         streams += plan_is_coarse(plan, detail) && streams >= 4 ? 4 : 1) {
        Job *job = memory_job(plan, stage, TEST_STREAM_COUNT, whole_crew(plan), "streams", size, streams);
        case_label_add(&job->timing.label, PARAMETER_STREAMS, streams);
    }
}
