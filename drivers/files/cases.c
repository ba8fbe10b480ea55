/* Lists the cases. An iteration is one transfer or operation by each writer. */
#include "drivers/files/cases.h"

#include <math.h>
#include <stdlib.h>

#include "drivers/files/metadata.h"
#include "drivers/harness/sampler.h"

/* Ten sizes for one writer and for all, and seven counts between, each way; the operations; the ranks. */
enum { MOST_CASES = 2 * (2 * 10 + 7) + 8 + 6 + MOST_STRIPINGS };
/* Samples are as long as leaves each case about this many, because each pays for one flush. */
enum { USUAL_VISITS = 12, LEAST_VISITS = 4, SIZE_STEP = 4 };

/* Threads start and end unevenly, which counts against a short sample. The cases that usually give the main
 * figures get longer ones. */
#define MAIN_SAMPLE_FACTOR 3
/* A sample that ends with a flush lasts this many of them, as far as the budget can bear. */
#define FLUSHES_PER_SAMPLE 10
#define MOST_SAMPLE_FACTOR 8

typedef struct {
    const FileSet *set;
    int writers;
    Pass pass;
    MetadataOperation operation;
} Job;

typedef struct {
    const Stock *stock;
    size_t count;
    Case cases[MOST_CASES];
    Job jobs[MOST_CASES];
} Cases;

static double run_transfers(void *context, uint64_t iterations, Failure *failure)
{
    Job *job = context;
    job->pass.count = iterations;
    return file_set_time(job->set, job->writers, job->pass, failure);
}

static double run_metadata(void *context, uint64_t iterations, Failure *failure)
{
    const Job *job = context;
    return metadata_time(job->set->plan, job->operation, job->writers, iterations, failure);
}

static Case *add(Cases *list, Job job, CaseLabel label)
{
    Case *item = &list->cases[list->count];
    list->jobs[list->count] = job;
    *item = (Case){label, run_transfers, .context = &list->jobs[list->count++], .stays_warm = true};
    item->label.device = FILES_SUITE;
    item->label.size = job.pass.size;
    const FilesPlan *plan = list->stock->plan;
    bool is_random = job.pass.motion == MOTION_RANDOM_READ;
    if (label.threads == plan->writers && (is_random || job.pass.size >= plan->usual))
        item->sample_factor = MAIN_SAMPLE_FACTOR;
    /* A disk is still busy with another case's writes for a moment, which small reads would wait for. */
    item->stays_warm = !is_random;
    if (job.pass.size)
        case_label_add(&item->label, PARAMETER_FILE_BYTES, (double)job.set->bytes);
    return item;
}

static const char *kernel_of(Motion motion)
{
    return motion == MOTION_WRITE ? KERNEL_WRITE : KERNEL_READ;
}

static void add_transfers(Cases *list, int writers, uint64_t size)
{
    for (Motion motion = MOTION_WRITE; motion <= MOTION_READ; motion++)
        add(list, (Job){&list->stock->sets[SET_WRITERS], writers, .pass = {motion, .size = size}},
            (CaseLabel){TEST_TRANSFER, kernel_of(motion), .threads = writers,
                        .bytes = (double)size * writers});
}

/* On a slow disk the files stay small, and a transfer of most of one would use up the budget. */
static void add_sizes(Cases *list, int writers)
{
    const FilesPlan *plan = list->stock->plan;
    uint64_t most = (uint64_t)fmin((double)plan->largest, (double)list->stock->sets[SET_WRITERS].bytes / 4);
    uint64_t size = BLOCK_BYTES;
    for (; size < plan->usual; size *= SIZE_STEP)
        add_transfers(list, writers, size);
    for (size = plan->usual; size == plan->usual || size <= most; size *= SIZE_STEP)
        add_transfers(list, writers, size);
}

static void add_operations(Cases *list, int writers)
{
    const FileSet *set = &list->stock->sets[SET_WRITERS];
    CaseLabel label = {TEST_OPERATION, KERNEL_RANDOM_READ, .threads = writers, .operations = writers};
    add(list, (Job){set, writers, .pass = {MOTION_RANDOM_READ, .size = BLOCK_BYTES}}, label);
    for (MetadataOperation operation = METADATA_CREATE; operation < METADATA_OPERATIONS; operation++) {
        label.kernel = metadata_names[operation];
        add(list, (Job){set, writers, .operation = operation}, label)->run = run_metadata;
    }
}

static CaseLabel *add_on_ranks(Cases *list, int set, Pass pass, const char *test, const char *variant)
{
    const FilesPlan *plan = list->stock->plan;
    pass.size = plan->usual;
    CaseLabel label = {test, kernel_of(pass.motion), .variant = variant, .ranks = plan->ranks,
                       .bytes = (double)pass.size * plan->ranks};
    case_label_add(&label, PARAMETER_NODES, plan->nodes);
    return &add(list, (Job){&list->stock->sets[set], 1, .pass = pass}, label)->label;
}

static void add_ranks(Cases *list)
{
    const Stock *stock = list->stock;
    for (Motion motion = MOTION_WRITE; motion <= MOTION_READ && stock->count > SET_PER_RANK; motion++) {
        add_on_ranks(list, SET_PER_RANK, (Pass){.motion = motion}, TEST_RANKS, VARIANT_PER_RANK);
        if (stock->count <= SET_SHARED)
            continue;
        add_on_ranks(list, SET_SHARED, (Pass){.motion = motion}, TEST_RANKS, VARIANT_INDEPENDENT);
        add_on_ranks(list, SET_SHARED, (Pass){motion, .is_collective = true}, TEST_RANKS, VARIANT_COLLECTIVE);
    }
    for (int set = SET_FIRST_STRIPED; set < stock->count; set++) {
        CaseLabel *label = add_on_ranks(list, set, (Pass){MOTION_WRITE, .is_collective = true}, TEST_STRIPES,
                                        stock->is_confirmed[set] ? NULL : VARIANT_UNCONFIRMED);
        case_label_add(label, PARAMETER_STRIPE_COUNT, stock->stripings[set].count);
        case_label_add(label, PARAMETER_STRIPE_SIZE, (double)stock->stripings[set].size);
    }
}

/* The best of a few, on the slowest rank. */
static bool time_flush(const Stock *stock, double *seconds, Failure *failure)
{
    const Team *team = stock->plan->team;
    *seconds = INFINITY;
    for (int turn = 0; turn < 3; turn++) {
        double own = file_set_time(&stock->sets[SET_WRITERS], 1,
                                   (Pass){MOTION_WRITE, .size = BLOCK_BYTES, .count = 1}, failure);
        if (!team_agree(team, own >= 0, failure))
            return false;
        *seconds = fmin(*seconds, team_maximum(team, TEAM_WORLD, own));
    }
    return true;
}

static bool allow_for_flushes(Cases *list, double sample_seconds, Failure *failure)
{
    double flush = 0;
    if (!time_flush(list->stock, &flush, failure))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        Case *item = &list->cases[i];
        const Job *job = &list->jobs[i];
        if (item->run == run_metadata ? job->operation == METADATA_STAT : job->pass.motion != MOTION_WRITE)
            continue;
        item->sample_factor = fmax(fmax(1, item->sample_factor),
                                   fmin(MOST_SAMPLE_FACTOR, FLUSHES_PER_SAMPLE * flush / sample_seconds));
        case_label_add(&item->label, PARAMETER_FLUSH_SHARE, flush / (sample_seconds * item->sample_factor));
    }
    return true;
}

bool cases_measure(const Stock *stock, double seconds, Writer *writer, Failure *failure)
{
    const FilesPlan *plan = stock->plan;
    Cases *list = calloc(1, sizeof *list);
    if (!list)
        abort();
    list->stock = stock;
    add_sizes(list, plan->writers);
    for (int writers = 2; writers < plan->writers; writers *= 2)
        add_transfers(list, writers, plan->usual);
    if (plan->writers > 1) {
        add_sizes(list, 1);
        add_operations(list, 1);
    }
    add_operations(list, plan->writers);
    add_ranks(list);
    /* What the striped files are given is read back at the end, which takes as long again. */
    double striped = fmax(0, stock->count - SET_FIRST_STRIPED), cases = (double)list->count;
    double sampling = seconds * cases / (cases + striped), given = plan->settings->sample_seconds;
    Schedule schedule = {.seconds = sampling,
                         .sample_seconds = given > 0 ? given : fmax(1e-4, sampling / cases / USUAL_VISITS),
                         .samples_per_visit = 1,
                         .least_visits = LEAST_VISITS,
                         .most_visits = plan->settings->visits};
    bool ok = (given > 0 || allow_for_flushes(list, schedule.sample_seconds, failure)) &&
              sampler_run(list->cases, list->count, &schedule, plan->team, writer, failure);
    free(list);
    return ok;
}
