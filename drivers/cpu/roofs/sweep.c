/* Every kernel runs at a few sizes well inside each level, where the roofs come from. A few kernels, the
 * scouts, also run at the sizes in between, which show where the levels end. */
#include "drivers/cpu/roofs/sweep.h"

#include <math.h>

#include "common/size.h"
#include "drivers/cpu/roofs/settings.h"

#define SMALLEST_PER_THREAD (4 * KIB)
/* A level's plateau runs from this far past the level below to this far short of its own end. */
#define PAST_BELOW 2.4
#define SHORT_OF_END 1.6
#define FIRST_LEVEL_SPAN 4
/* An inner cache's step can be sharper than the grid: a size just past it pins the capacity down. */
#define JUST_PAST 1.15
/* Past this multiple of the caches the curve is flat and passes are costly, so sizes only double. */
#define DENSE_MULTIPLE 2
#define COSTLY_THREAD_BYTES (400 * MIB)

/* Against the sizes in between. A quiet moment in a core's own caches is rare on a shared host, and cheap to
 * wait for. */
enum { INNER_EMPHASIS = 12, OUTER_EMPHASIS = 6, MEMORY_EMPHASIS = 6 };
enum { MANY_THREADS_EMPHASIS = 2, LEAST_DENSE_SIZES_PER_OCTAVE = 3 };

/* Each group of kernels includes those before it. */
typedef enum { FEWEST_KERNELS, SCOUTS, LEADERS, ALL_KERNELS } Kernels;

/* clang-format off */
static const struct {
    const char *name;
    Kernels group;
} swept[] = {
    {"load", FEWEST_KERNELS}, {"update", FEWEST_KERNELS}, {"copy", SCOUTS}, {"update4", LEADERS},
    {"load4", ALL_KERNELS}, {"store", ALL_KERNELS}, {"load2_store1", ALL_KERNELS}, {"load3_store2", ALL_KERNELS},
    {"triad", ALL_KERNELS},  {"axpy", ALL_KERNELS},
    {"store_nt", ALL_KERNELS}, {"copy_nt", ALL_KERNELS}, {"triad_nt", ALL_KERNELS},
};
/* clang-format on */

typedef struct {
    Plan *plan;
    Stage *stage;
    const Crew *crew;
    const RoofsSettings *settings;
    Detail detail;
    double largest, last; /* sizes; the second is the one that was added last */
} Sweep;

double crew_emphasis(const Crew *crew)
{
    return crew->count > 1 ? MANY_THREADS_EMPHASIS : 1;
}

/* This is one thread on a socket with one large cache. */
static bool is_costly(const Sweep *sweep, double size)
{
    return sweep->detail == DETAIL_LEAST && size / sweep->crew->count > (double)COSTLY_THREAD_BYTES;
}

static bool is_dense(const Sweep *sweep)
{
    return sweep->detail <= DETAIL_FINE && sweep->settings->sizes_per_octave >= LEAST_DENSE_SIZES_PER_OCTAVE;
}

static void add_size(Sweep *sweep, double wanted, Kernels group, int widths, double emphasis)
{
    Plan *plan = sweep->plan;
    uint64_t unit = KERNEL_GRANULE * (uint64_t)sweep->crew->count, size = (uint64_t)wanted / unit * unit;
    if ((double)size <= sweep->last || (wanted < sweep->largest && wanted * 1.2 > sweep->largest) ||
        wanted > sweep->largest)
        return;
    sweep->last = (double)size;
    if (is_costly(sweep, wanted)) {
        sweep->stage->left_out = "most kernels of one thread in DRAM";
        group = FEWEST_KERNELS;
        widths = 1;
    }
    bool cached = size <= crew_cache_bytes(sweep->crew);
    int contest = ++plan->contests;
    const KernelSet *set = plan_widest(plan, "fp64");
    for (int width = 0; set && width < widths; width++) {
        /* Beyond L1 the width matters little, and the kernels that lead there show it. */
        Kernels tried = width > 0 && !is_dense(sweep) && (double)size > sweep->crew->cache_bytes[0]
                            ? FEWEST_KERNELS
                            : group;
        for (size_t i = 0; i < sizeof swept / sizeof *swept; i++) {
            const Kernel *kernel = kernel_find(set, swept[i].name);
            if (!kernel || (kernel->non_temporal && cached) || swept[i].group > tried)
                continue;
            Job *job = plan_job(plan, sweep->stage, TEST_BANDWIDTH, sweep->crew, set, kernel, size, 0);
            job->timing.contest = contest;
            job->timing.emphasis = emphasis;
            job->timing.insists = wanted == sweep->largest && sweep->crew->count == plan->node->seats.count;
            /* A cache with adaptive replacement takes a few passes to give up the previous case's lines. */
            job->timing.warm_up_iterations = cached ? 2 : 1;
        }
        set = catalog_widest(&plan->catalog, "fp64", set->lanes);
    }
}

/* The sizes after the last one and short of `to`, evenly spaced on a logarithmic scale. */
static void add_between(Sweep *sweep, double to)
{
    double from = sweep->last, per_octave = is_costly(sweep, to) ? 0 : sweep->settings->sizes_per_octave;
    int gaps = (int)round(log2(to / from) * per_octave);
    for (int i = 1; i < gaps; i++) {
        double size = from * pow(to / from, (double)i / gaps);
        bool is_whole = is_dense(sweep) &&
                        (sweep->detail == DETAIL_WHOLE || size <= (double)crew_cache_bytes(sweep->crew));
        add_size(sweep, size, is_whole ? ALL_KERNELS : SCOUTS, is_whole ? sweep->settings->vector_widths : 1,
                 size < (double)crew_cache_bytes(sweep->crew) / 8 ? OUTER_EMPHASIS : 1);
    }
}

static void add_plateau(Sweep *sweep, double from, double to, double emphasis)
{
    double per_octave = is_dense(sweep) ? sweep->settings->sizes_per_octave : 1;
    int gaps = (int)fmax(2, round(log2(to / from) * per_octave));
    for (int i = 0; i <= gaps; i++) {
        double size = from * pow(to / from, (double)i / gaps);
        /* The sizes near the end of a very large cache are costly, and may be its neighbours'. */
        bool is_whole = sweep->detail < DETAIL_COARSE || i <= 2;
        add_size(sweep, size,
                 is_whole ? ALL_KERNELS : (sweep->detail < DETAIL_LEAST ? SCOUTS : FEWEST_KERNELS),
                 is_whole ? sweep->settings->vector_widths : 1, emphasis * crew_emphasis(sweep->crew));
    }
}

static void add_caches(Sweep *sweep)
{
    const Crew *crew = sweep->crew;
    double smallest = (double)SMALLEST_PER_THREAD * crew->count, below = 0;
    add_size(sweep, smallest, is_dense(sweep) ? ALL_KERNELS : SCOUTS, 1, OUTER_EMPHASIS);
    sweep->last = fmax(sweep->last, 1);
    if (crew->levels == 0)
        add_plateau(sweep, smallest, (double)crew_cache_bytes(crew), OUTER_EMPHASIS);
    for (int level = 0; level < crew->levels; level++) {
        /* A cache that is hardly larger than the one below it can only be of use by holding other lines. */
        double own = crew->cache_bytes[level] + (crew->cache_bytes[level] < 2 * below ? below : 0);
        double from = level == 0 ? own / FIRST_LEVEL_SPAN : below * PAST_BELOW, to = own / SHORT_OF_END;
        if (to < from * JUST_PAST) {
            from = sqrt(below * own);
            to = from * JUST_PAST;
        }
        add_between(sweep, from);
        add_plateau(sweep, from, to, level < 2 ? INNER_EMPHASIS : OUTER_EMPHASIS);
        add_between(sweep, own * JUST_PAST);
        add_size(sweep, own * JUST_PAST, is_dense(sweep) ? ALL_KERNELS : SCOUTS, 1,
                 level + 1 < crew->levels ? OUTER_EMPHASIS : 1);
        below = own;
    }
}

static void add_memory(Sweep *sweep)
{
    double dense_end = (double)crew_cache_bytes(sweep->crew) * DENSE_MULTIPLE;
    Kernels group = sweep->detail == DETAIL_WHOLE && is_dense(sweep) ? ALL_KERNELS : SCOUTS;
    /* The DRAM roof of all threads is the one that most results rest on, and keeps its second size. */
    bool is_thin = sweep->detail >= DETAIL_COARSE && sweep->crew->count < sweep->plan->node->seats.count;
    /* A narrower vector can keep a few percent more on its way from memory. */
    int widths = sweep->detail < DETAIL_COARSE ? sweep->settings->vector_widths : 1;
    if (sweep->detail < DETAIL_COARSE)
        add_between(sweep, dense_end);

    for (int doubling = 0; !is_costly(sweep, dense_end) && ldexp(dense_end, doubling) < sweep->largest &&
                           !(is_thin && doubling > 0);
         doubling++)
        add_size(sweep, ldexp(dense_end, doubling), doubling > 0 && group < LEADERS ? LEADERS : group,
                 doubling > 0 ? widths : 1,
                 doubling > 0 ? (double)MEMORY_EMPHASIS * crew_emphasis(sweep->crew) : 1);
    add_size(sweep, sweep->largest, ALL_KERNELS, widths,
             (double)MEMORY_EMPHASIS * crew_emphasis(sweep->crew));
}

void sweep_add(Plan *plan, Stage *stage, const Crew *crew, uint64_t most_bytes, Detail detail)
{
    const RoofsSettings *settings = (const RoofsSettings *)plan->settings;
    Sweep sweep = {plan,   stage,
                   crew,   settings,
                   detail, (double)budget_dram_size(crew, settings->cache_multiple, most_bytes, detail),
                   0};
    add_caches(&sweep);
    add_memory(&sweep);
}
