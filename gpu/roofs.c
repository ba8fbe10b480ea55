/* Plans and runs the compute ceilings, the working-set sweep and the intensity sweep. Every launch shape is a
 * case of its own; those for one figure form a contest, in which the sampler gives losers less time. */
#include <math.h>
#include <stdlib.h>

#include "common/size.h"
#include "gpu/parts.h"
#include "gpu/shapes.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LEAST_ARENA (4 * MIB)
#define SMALLEST_SET (4 * KIB)
#define RESIDENT_GRANULE (16 * KIB)
/* Multiples of a multiprocessor's L1, and of the last cache: where the resident kernel ends, where sizes
 * start to double, and where the sweep ends. A CPU takes far longer over a pass. */
enum { RESIDENT_MULTIPLE = 3, DENSE_MULTIPLE = 2, LARGEST_MULTIPLE = 64, LARGEST_ON_CPU = 8 };
/* Both lie well past the ridge point. */
enum { MOST_DEPTH = 512, MOST_DEPTH_ON_CPU = 128 };
enum { EVERY_SHAPE = 99 };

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

/* The block must fit the device, and each thread of a resident kernel must keep to its own lines. */
static bool suits(const GpuJob *job)
{
    const Session *session = job->workspace->session;
    uint64_t round_bytes = (uint64_t)job->shape.threads * session_round_bytes(session);
    return job->shape.threads <= session->info.most_threads &&
           (job_traits(job)->work != WORK_RESIDENT || job->size % round_bytes == 0 ||
            round_bytes % job->size == 0);
}

static void add_contest(Tournament *stage, Entry entry, size_t most_shapes)
{
    entry.job.workspace = &stage->workspace;
    entry.contest = ++stage->contests;
    size_t first = stage->count;
    const Shape *shape = shapes_for(&stage->workspace.session->info, job_traits(&entry.job)->work);
    for (; shape->threads > 0 && stage->count - first < most_shapes; shape++) {
        entry.job.shape = *shape;
        if (!suits(&entry.job))
            continue;
        stage->entries = realloc(stage->entries, (stage->count + 1) * sizeof entry);
        if (!stage->entries)
            abort();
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
    /* Device memory's roof needs its visits for a verdict, however long a pass takes. */
    for (size_t i = 0; i < stage->count; i++)
        cases[i].insists = stage->entries[i].job.size == arena->bytes && stage->entries[i].job.depth == 0;
    bool ok = session_fill(session, start_of(arena), arena->bytes, FINITE_MASK, FINITE_BITS) &&
              session_sample(session, cases, stage->count + (stage->extra.run != NULL), longest_sample);
    free(cases);
    return ok;
}

/* Allocates an arena of up to `wanted` bytes, has `plan` add the jobs that fit it, and runs them. */
static bool run_stage(Session *session, uint64_t wanted, void (*plan)(Tournament *), double longest_sample)
{
    uint64_t room = 0;
    if (!session_buffer_room(session, &room))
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
    static const char *const names[PRECISIONS] = {"FP64", "FP32", "FP16"};
    const Session *session = stage->workspace.session;
    for (Precision precision = 0; precision < PRECISIONS; precision++)
        if (session->info.lanes[precision] == 0)
            record_note(session->writer, "%s has no %s arithmetic.", session->name, names[precision]);
    for (GpuKernel kernel = GPU_FMA_FP64; kernel <= GPU_MUL_ADD_FP16; kernel++) {
        Entry entry = {.job = {.workspace = &stage->workspace, .kernel = kernel}, .test = GPU_TEST_COMPUTE};
        if (job_lanes(&entry.job) > 0)
            add_contest(stage, entry, EVERY_SHAPE);
    }
    if (session->info.shared_bytes > 0)
        add_contest(stage, (Entry){.job.kernel = GPU_SHARED, .test = GPU_TEST_SHARED}, EVERY_SHAPE);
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
                    EVERY_SHAPE);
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
        bool is_resident = exact <= (double)(RESIDENT_MULTIPLE * session->info.l1_bytes);
        uint64_t size = round_to(exact, is_resident ? RESIDENT_GRANULE : TILE_GRANULE);
        if (exact < (double)RESIDENT_GRANULE)
            size = (uint64_t)exp2(floor(log2(exact)));
        if (size > DENSE_MULTIPLE * session->info.cache_bytes || 2 * size > largest)
            break;
        if (size <= last)
            continue;
        last = size;
        if (is_resident)
            add_contest(stage,
                        (Entry){.job = {.kernel = GPU_RESIDENT_LOAD, .size = size}, .test = TEST_BANDWIDTH},
                        EVERY_SHAPE);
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
    Place from = start_of(&workspace->arena), to = {from.buffer, half};
    for (; iterations > 0; iterations--)
        if (!session_copy(workspace->session, (Copy){to, from, half, COPY_WITHIN_DEVICE, false}))
            return false;
    return true;
}

static double run_memcpy(void *context, uint64_t iterations, Failure *failure)
{
    return session_time_on_device(((Workspace *)context)->session, enqueue_memcpy, context, iterations);
}

static void record_crew(const Session *session)
{
    double bytes[] = {(double)session->info.l1_bytes, (double)session->info.cache_bytes},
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
    /* Without a crew the fit infers the levels from the steps. */
    if (session->info.knows_caches)
        record_crew(session);
    add_sizes(stage);
    /* An odd multiple keeps the streams from lying a large power of two apart. */
    uint64_t granules = (largest / granule - 1) | 1;
    add_contest(stage,
                (Entry){.job = {.kernel = GPU_STREAMS, .size = granules * granule}, .test = GPU_TEST_STREAMS},
                EVERY_SHAPE);
    stage->extra = (Case){.label = session_label(session, GPU_TEST_MEMCPY, session->operations->copy_call),
                          .run = run_memcpy,
                          .context = &stage->workspace};
    stage->extra.label.size = largest;
    stage->extra.label.bytes = stage->extra.label.traffic = (double)largest;
}

bool measure_sweep(Session *session)
{
    const DeviceInfo *info = &session->info;
    uint64_t wanted = (info->is_cpu ? LARGEST_ON_CPU : LARGEST_MULTIPLE) * info->cache_bytes;
    uint64_t least = info->is_cpu ? GIB / 4 : GIB;
    return run_stage(session, wanted > least ? wanted : least, plan_sweep, 0.002);
}

static void plan_intensity(Tournament *stage)
{
    const DeviceInfo *info = &stage->workspace.session->info;
    uint64_t largest = stage->workspace.arena.bytes;
    uint64_t in_l2 = round_to((double)info->cache_bytes / 4, TILE_GRANULE);
    for (uint32_t depth = 1; depth <= (info->is_cpu ? MOST_DEPTH_ON_CPU : MOST_DEPTH); depth *= 2) {
        Entry entry = {.job = {.kernel = GPU_RESIDENT_POLYNOMIAL, .size = RESIDENT_GRANULE, .depth = depth},
                       .test = GPU_TEST_INTENSITY,
                       .variant = "l1"};
        add_contest(stage, entry, EVERY_SHAPE);
        entry.job = (GpuJob){.kernel = GPU_POLYNOMIAL, .size = in_l2, .depth = depth};
        entry.variant = "l2";
        if (info->knows_caches && in_l2 <= largest)
            add_contest(stage, entry, 2);
        entry.job.size = largest;
        entry.variant = "dram";
        if (largest >= 4 * info->cache_bytes)
            add_contest(stage, entry, 2);
    }
}

/* A smaller set than the sweep's, because a deep polynomial takes long where FP64 is slow. */
bool measure_intensity(Session *session)
{
    if (session->info.lanes[PRECISION_FP64] == 0)
        return fail(session->failure, STATUS_UNAVAILABLE, "it needs FP64");
    uint64_t wanted = (session->info.knows_caches ? 8 : 4) * session->info.cache_bytes;
    return run_stage(session, wanted > 64 * MIB ? wanted : 64 * MIB, plan_intensity, 0.002);
}
