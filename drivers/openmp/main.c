/* The OpenMP worker: times each construct on teams of 1, 2, 4, ... threads. */
#include <math.h>
#include <stdlib.h>

#include "drivers/harness/sampler.h"
#include "drivers/harness/worker_main.h"
#include "drivers/openmp/constructs.h"
#include "drivers/openmp/runtime.h"

enum { MOST_CASES = 320, SAMPLES_PER_VISIT = 3, LEAST_VISITS = 4 };
/* Nested regions come last, because they leave threads behind that would disturb the rest. */
#define NESTED_SHARE 0.1
/* For the estimate: a visit's fixed part, and per thread of a team that contends for one lock. */
#define SAMPLES_PER_VISIT_IN_ALL 4
#define VISIT_SECONDS_PER_THREAD 40e-6

typedef struct Work Work;

/* The sampler's context for one case. */
typedef struct {
    Work *work;
    const Construct *construct;
    Repetition repetition;
} Trial;

struct Work {
    const OpenmpSettings *settings;
    const Team *team;
    Runtime runtime;
    Case cases[MOST_CASES];
    Trial trials[MOST_CASES];
    size_t count, first_nested;
    double cpu_share;
};

static double run_trial(void *context, uint64_t iterations, Failure *failure)
{
    Trial *trial = context;
    trial->repetition.iterations = iterations;
    if (trial->construct->kind != CONSTRUCT_NESTED &&
        !runtime_seat(&trial->work->runtime, trial->repetition.threads, failure))
        return -1;
    return construct_time(trial->construct, &trial->repetition);
}

/* Once a round for each team is enough. */
static double look_at_share(void *context)
{
    const Trial *trial = context;
    Failure ignored; /* the run that follows does not find its team either */
    Runtime *runtime = &trial->work->runtime;
    if (runtime_seat(runtime, trial->repetition.threads, &ignored))
        trial->work->cpu_share = runtime_cpu_share(trial->repetition.threads);
    else
        runtime->seated = 0;
    return 0;
}

static Conditions observe_trial(void *context)
{
    return (Conditions){.cpu_share = ((const Trial *)context)->work->cpu_share};
}

static void add_case(Work *work, const Construct *construct, int threads, int chunk)
{
    if (work->count == MOST_CASES)
        abort();
    bool is_reference = construct->kind == CONSTRUCT_REFERENCE;
    Content content = construct->content(threads);
    Trial *trial = &work->trials[work->count];
    Case *item = &work->cases[work->count++];
    *trial = (Trial){work, construct, {.threads = threads, .chunk = chunk}};
    *item = (Case){.label = {.test = is_reference ? TEST_DELAY : TEST_CONSTRUCT,
                             .device = OPENMP_SUITE,
                             .kernel = construct->name,
                             .threads = threads,
                             .operations = content.constructs},
                   .run = run_trial,
                   .observe = observe_trial,
                   .ready = is_reference ? look_at_share : NULL,
                   .context = trial,
                   .insists = true};
    case_label_add(&item->label, PARAMETER_DELAYS, content.delays);
    if (chunk)
        case_label_add(&item->label, PARAMETER_CHUNK, chunk);
}

/* The largest team gets every chunk size, and the others the smallest. */
static void add_team(Work *work, int threads, bool nested)
{
    int largest_chunk = threads == work->runtime.threads ? SCHEDULED_PER_THREAD : 1;
    for (const Construct *construct = constructs; construct->name; construct++) {
        if ((construct->kind == CONSTRUCT_NESTED) != nested ||
            (construct->kind == CONSTRUCT_USERS_SCHEDULE && !getenv("OMP_SCHEDULE")))
            continue;
        if (construct->kind != CONSTRUCT_CHUNKED)
            add_case(work, construct, threads, 0);
        for (int chunk = 1; construct->kind == CONSTRUCT_CHUNKED && chunk <= largest_chunk; chunk *= 2)
            add_case(work, construct, threads, chunk);
    }
}

/* A team's cases stay together, because changing its size may mean starting threads. */
static void add_teams(Work *work, int smallest, bool nested)
{
    for (int threads = smallest; threads < work->runtime.threads; threads *= 2)
        add_team(work, threads, nested);
    add_team(work, work->runtime.threads, nested);
}

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    Work *work = state;
    work->settings = assignment->settings;
    work->team = assignment->team;
    if (!runtime_open(&work->runtime, work->settings, work->team, failure))
        return false;
    add_teams(work, 1, false);
    work->first_nested = work->count;
    if (work->runtime.can_nest)
        add_teams(work, 2, true);
    return work->settings->worker.dry_run || node_can_pin(&work->runtime.node, failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    const Work *work = state;
    const Runtime *runtime = &work->runtime;
    double least = 0;
    for (const Trial *trial = work->trials; trial < work->trials + work->count; trial++)
        least += LEAST_VISITS * (SAMPLES_PER_VISIT_IN_ALL * work->settings->sample_seconds +
                                 VISIT_SECONDS_PER_THREAD * trial->repetition.threads);
    fprintf(out, "  %s%s%s\n", runtime->name, runtime->variables[0] ? ", with " : "", runtime->variables);
    fprintf(out, "  constructs: %zu cases on teams of 1 to %d, %s\n", work->count, runtime->threads,
            runtime_binding(runtime));
    fprintf(out, "  estimated time: %.0f s\n", fmax(1, round(fmax(least, work->settings->worker.seconds))));
    return true;
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    Work *work = state;
    double seconds = work->settings->worker.seconds;
    size_t nested = work->count - work->first_nested;
    Schedule schedule = {.seconds = seconds * (nested ? 1 - NESTED_SHARE : 1),
                         .sample_seconds = work->settings->sample_seconds,
                         .samples_per_visit = SAMPLES_PER_VISIT,
                         .least_visits = LEAST_VISITS};
    runtime_record(&work->runtime, writer);
    if (!sampler_run(work->cases, work->first_nested, &schedule, work->team, writer, failure))
        return false;
    runtime_release(&work->runtime);
    schedule.seconds = seconds * NESTED_SHARE;
    return sampler_run(work->cases + work->first_nested, nested, &schedule, work->team, writer, failure);
}

static void finish(void *state)
{
    node_close(&((Work *)state)->runtime.node);
}

int main(int argc, char **argv)
{
    static const WorkerSuite suite = {OPENMP_SUITE, openmp_options, sizeof(OpenmpSettings), NULL};
    static const WorkerSuite *const suites[] = {&suite, NULL};
    static const Worker worker = {
        .purpose = "Measures what OpenMP's constructs cost, and writes samples for rafter fit.",
        .threads = TEAM_MANY_THREADS,
        .suites = suites,
        .plan = plan,
        .print = print,
        .measure = measure,
        .close = finish};
    return worker_main(&worker, &(Work){0}, argc, argv);
}
