/* Plans and runs the compute ceilings, the working-set sweep and the intensity sweep. Every launch shape is a
 * case of its own; those for one figure form a contest, in which the sampler gives losers less time. */
#include <math.h>
#include <stdlib.h>

#include "common/size.h"
#include "gpu/job.h"
#include "gpu/parts.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LEAST_ARENA (4 * MIB)
#define SMALLEST_SET (4 * KIB)
#define RESIDENT_GRANULE (16 * KIB)
/* Multiples of a multiprocessor's L1, and of L2: where the resident kernel ends, where sizes start to double,
 * and where the sweep ends. */
enum { RESIDENT_MULTIPLE = 3, DENSE_MULTIPLE = 2, LARGEST_MULTIPLE = 64 };
enum { MOST_DEPTH = 512 };

static const Shape chain_shapes[] = {{128, 4}, {256, 4}, {256, 8}, {512, 2}, {1024, 1}};
static const Shape shared_shapes[] = {{GPU_SHARED_THREADS, 2}, {GPU_SHARED_THREADS, 4}};
/* One block each: a second one would find its lines in L1 whatever the working set. */
static const Shape resident_shapes[] = {{256, 1}, {512, 1}, {1024, 1}};
static const Shape tile_shapes[] = {{256, 4}, {256, 1}, {128, 1}, {512, 2}, {1024, 1}};
static const Shape stream_shapes[] = {{128, 1}, {256, 1}, {512, 1}};

typedef struct {
    GpuJob job;
    const char *test, *variant;
    int contest;
} Entry;

typedef struct {
    Workspace workspace;
    Entry *entries;
    size_t count;
    int contests;
    Case extra; /* one that is no job, if it has a seam */
} Tournament;

/* Each thread of a resident kernel must keep to its own lines. */
static bool suits(const GpuJob *job)
{
    uint64_t round_bytes = (uint64_t)job->shape.threads * GPU_ROUND_BYTES;
    return job_traits(job)->work != WORK_RESIDENT || job->size % round_bytes == 0 ||
           round_bytes % job->size == 0;
}

static void add_contest(Tournament *stage, Entry entry, const Shape *shapes, size_t count)
{
    stage->entries = realloc(stage->entries, (stage->count + count) * sizeof entry);
    if (!stage->entries)
        abort();
    entry.job.workspace = &stage->workspace;
    entry.contest = ++stage->contests;
    for (size_t i = 0; i < count; i++) {
        entry.job.shape = shapes[i];
        if (suits(&entry.job))
            stage->entries[stage->count++] = entry;
    }
}

/* Tiled jobs that differ only in their size share one check. */
static bool repeats_a_check(const Tournament *stage, size_t position)
{
    const GpuJob *job = &stage->entries[position].job;
    for (size_t i = position + 1; job_traits(job)->work == WORK_TILES && i < stage->count; i++) {
        const GpuJob *later = &stage->entries[i].job;
        if (later->kernel == job->kernel && later->depth == job->depth &&
            later->shape.threads == job->shape.threads && later->shape.count == job->shape.count)
            return true;
    }
    return false;
}

static bool verify_and_sample(Tournament *stage, double longest_sample)
{
    Session *session = stage->workspace.session;
    const DeviceBuffer *arena = &stage->workspace.arena;
    for (size_t i = 0; i < stage->count; i++)
        if (!repeats_a_check(stage, i) && !job_verify(&stage->entries[i].job))
            return false;
    Case *cases = calloc(stage->count + 1, sizeof *cases);
    if (!cases)
        abort();
    for (size_t i = 0; i < stage->count; i++) {
        cases[i] = job_case(&stage->entries[i].job, stage->entries[i].test);
        cases[i].label.variant = stage->entries[i].variant;
        cases[i].contest = stage->entries[i].contest;
    }
    cases[stage->count] = stage->extra;
    bool ok = session_fill(session, arena->device, arena->bytes, FINITE_MASK, FINITE_BITS) &&
              session_sample(session, cases, stage->count + (stage->extra.run != NULL), longest_sample);
    free(cases);
    return ok;
}

/* Allocates an arena of up to `wanted` bytes, has `plan` add the jobs that fit it, and runs them. */
static bool run_stage(Session *session, uint64_t wanted, void (*plan)(Tournament *), double longest_sample)
{
    uint64_t room = 0;
    if (!session_device_room(session, &room))
        return false;
    if (room < LEAST_ARENA)
        return fail(session->failure, STATUS_UNAVAILABLE, "only %s of the device's memory is free",
                    size_text(2 * (double)room).text);
    uint64_t bytes = (uint64_t)fmin((double)wanted, fmin((double)room, (double)session->settings->memory));
    Tournament stage = {.workspace.session = session};
    bool ok = session_allocate(session, MEMORY_DEVICE, bytes / TILE_GRANULE * TILE_GRANULE,
                               &stage.workspace.arena) &&
              session_allocate(session, MEMORY_DEVICE, sizeof(KernelReport), &stage.workspace.report);
    if (ok)
        plan(&stage);
    ok = ok && verify_and_sample(&stage, longest_sample);
    session_release(session, &stage.workspace.arena);
    session_release(session, &stage.workspace.report);
    free(stage.entries);
    return ok;
}

static void plan_compute(Tournament *stage)
{
    const Session *session = stage->workspace.session;
    bool has_fp16 = session->info.major * 10 + session->info.minor >= GPU_FP16_CAPABILITY;
    if (!has_fp16)
        record_note(session->writer, "%s has no FP16 arithmetic.", session->name);
    for (GpuKernel kernel = GPU_FMA_FP64; kernel <= GPU_MUL_ADD_FP16; kernel++) {
        Entry entry = {.job.kernel = kernel, .test = GPU_TEST_COMPUTE};
        if (has_fp16 || job_lanes(&entry.job) == 1)
            add_contest(stage, entry, chain_shapes, COUNT(chain_shapes));
    }
    add_contest(stage, (Entry){.job.kernel = GPU_SHARED, .test = GPU_TEST_SHARED}, shared_shapes,
                COUNT(shared_shapes));
}

bool measure_compute(Session *session)
{
    return run_stage(session, LEAST_ARENA, plan_compute, 0.005);
}

static void add_tiled_size(Tournament *stage, uint64_t size)
{
    static const GpuKernel kernels[] = {GPU_LOAD, GPU_COPY, GPU_UPDATE};
    for (size_t i = 0; i < COUNT(kernels); i++)
        add_contest(stage, (Entry){.job = {.kernel = kernels[i], .size = size}, .test = TEST_BANDWIDTH},
                    tile_shapes, COUNT(tile_shapes));
}

static uint64_t round_to(double size, uint64_t granule)
{
    return (uint64_t)fmax(1, round(size / (double)granule)) * granule;
}

static void add_sizes(Tournament *stage)
{
    const Session *session = stage->workspace.session;
    uint64_t largest = stage->workspace.arena.bytes, last = 0;
    for (int step = 0;; step++) {
        double exact = (double)SMALLEST_SET * exp2((double)step / session->settings->sizes_per_octave);
        bool is_resident = exact <= (double)(RESIDENT_MULTIPLE * session->info.shared_bytes);
        uint64_t size = round_to(exact, is_resident ? RESIDENT_GRANULE : TILE_GRANULE);
        if (exact < (double)RESIDENT_GRANULE)
            size = (uint64_t)exp2(floor(log2(exact)));
        if (size > DENSE_MULTIPLE * session->info.l2_bytes || 2 * size > largest)
            break;
        if (size <= last)
            continue;
        last = size;
        if (is_resident)
            add_contest(stage,
                        (Entry){.job = {.kernel = GPU_RESIDENT_LOAD, .size = size}, .test = TEST_BANDWIDTH},
                        resident_shapes, COUNT(resident_shapes));
        else
            add_tiled_size(stage, size);
    }
    for (int halvings = (int)log2((double)largest / (double)(last + TILE_GRANULE)); halvings >= 0; halvings--)
        add_tiled_size(stage, round_to((double)(largest >> halvings), TILE_GRANULE));
}

static bool enqueue_memcpy(void *context, uint64_t iterations)
{
    Workspace *workspace = context;
    uint64_t half = workspace->arena.bytes / 2;
    char *from = workspace->arena.device;
    for (; iterations > 0; iterations--)
        if (!session_copy(workspace->session, (Copy){from + half, from, half, COPY_WITHIN_DEVICE, false}))
            return false;
    return true;
}

static double run_memcpy(void *context, uint64_t iterations, Failure *failure)
{
    return session_time_on_device(((Workspace *)context)->session, enqueue_memcpy, context, iterations);
}

/* No attribute gives L1's size. It shares an array with shared memory, whose size stands in for it. */
static void record_crew(const Session *session)
{
    double bytes[] = {(double)session->info.shared_bytes, (double)session->info.l2_bytes},
           instances[] = {1, 1};
    record_begin(session->writer, "crew", NULL);
    record_text(session->writer, "device", session->name);
    record_number(session->writer, "threads", session->info.multiprocessors);
    record_numbers(session->writer, "cache_bytes", bytes, COUNT(bytes));
    record_numbers(session->writer, "cache_instances", instances, COUNT(instances));
    record_end(session->writer);
}

static void plan_sweep(Tournament *stage)
{
    const Session *session = stage->workspace.session;
    uint64_t largest = stage->workspace.arena.bytes, granule = (uint64_t)GPU_STREAM_COUNT * TILE_GRANULE;
    record_crew(session);
    add_sizes(stage);
    /* An odd multiple keeps the streams from lying a large power of two apart. */
    uint64_t granules = (largest / granule - 1) | 1;
    add_contest(stage,
                (Entry){.job = {.kernel = GPU_STREAMS, .size = granules * granule}, .test = GPU_TEST_STREAMS},
                stream_shapes, COUNT(stream_shapes));
    stage->extra = (Case){.label = session_label(session, GPU_TEST_MEMCPY, "cudaMemcpy"),
                          .run = run_memcpy,
                          .context = &stage->workspace};
    stage->extra.label.size = largest;
    stage->extra.label.bytes = stage->extra.label.traffic = (double)largest;
}

bool measure_sweep(Session *session)
{
    uint64_t wanted = LARGEST_MULTIPLE * session->info.l2_bytes;
    return run_stage(session, wanted > GIB ? wanted : GIB, plan_sweep, 0.002);
}

static void plan_intensity(Tournament *stage)
{
    const DeviceInfo *info = &stage->workspace.session->info;
    uint64_t largest = stage->workspace.arena.bytes;
    uint64_t in_l2 = round_to((double)info->l2_bytes / 4, TILE_GRANULE);
    for (uint32_t depth = 1; depth <= MOST_DEPTH; depth *= 2) {
        Entry entry = {.job = {.kernel = GPU_RESIDENT_POLYNOMIAL, .size = RESIDENT_GRANULE, .depth = depth},
                       .test = GPU_TEST_INTENSITY,
                       .variant = "l1"};
        add_contest(stage, entry, resident_shapes, COUNT(resident_shapes));
        entry.job = (GpuJob){.kernel = GPU_POLYNOMIAL, .size = in_l2, .depth = depth};
        entry.variant = "l2";
        if (in_l2 <= largest)
            add_contest(stage, entry, tile_shapes, 2);
        entry.job.size = largest;
        entry.variant = "dram";
        if (largest >= 4 * info->l2_bytes)
            add_contest(stage, entry, tile_shapes, 2);
    }
}

/* A smaller set than the sweep's, because a deep polynomial takes long where FP64 is slow. */
bool measure_intensity(Session *session)
{
    uint64_t wanted = 8 * session->info.l2_bytes;
    return run_stage(session, wanted > 64 * MIB ? wanted : 64 * MIB, plan_intensity, 0.002);
}
