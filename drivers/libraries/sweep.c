/* Finds the sizes that the time allows, and hands the cases to the sampler. */
#include "drivers/libraries/sweep.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "drivers/harness/sampler.h"
#include "kernels/catalog.h"

/* The longest call takes about this part of the budget, which gives every size several visits. */
#define LONGEST_CALL_SHARE (1.0 / 60)
#define SAMPLE_SECONDS 0.0005
/* Up to here every size runs whatever the budget, and from here on the best rate is to be expected. */
enum { LARGE_ORDER = 256, LARGE_EMPHASIS = 2, MOST_CASES = 128, THREADS_PER_SAMPLE_LENGTH = 16 };

typedef struct {
    Sweep *sweep;
    Caller *caller;
    int order;            /* 0 for the FMA loop */
    const KernelSet *set; /* the widest of the precision */
    const Kernel *kernel;
    uint64_t passes;
    double cpu_share, caller_cpu_seconds, process_cpu_seconds;
} Subject;

typedef struct {
    Case cases[MOST_CASES];
    Subject subjects[MOST_CASES];
    size_t count;
} Cases;

/* 4, 6, 8, 12, 16, 24, ... */
static int next_order(int order)
{
    return order % 3 == 0 ? order / 3 * 4 : order / 2 * 3;
}

double sweep_bytes(int largest_order)
{
    double elements = 0;
    for (int order = SMALLEST_ORDER; order <= largest_order; order = next_order(order))
        elements += 3.0 * order * order;
    return elements * MOST_CALLERS * (sizeof(double) + sizeof(float));
}

int sweep_largest_order(int most, double bytes)
{
    int order = SMALLEST_ORDER;
    while (next_order(order) <= most && sweep_bytes(next_order(order)) <= bytes)
        order = next_order(order);
    return order;
}

static void freeze_others(Sweep *sweep, const Caller *running)
{
    for (int i = 0; i < sweep->caller_count; i++)
        if (&sweep->callers[i] != running)
            caller_freeze(&sweep->callers[i]);
}

static double run_product(void *context, uint64_t iterations, Failure *failure)
{
    Subject *subject = context;
    Reply reply = {0};
    freeze_others(subject->sweep, subject->caller);
    if (!caller_ask(subject->caller,
                    (Request){REQUEST_PRODUCT, subject->order, subject->set->element_bytes, iterations},
                    &reply, failure))
        return -1;
    subject->cpu_share = reply.cpu_share;
    subject->caller_cpu_seconds += reply.caller_cpu_seconds;
    subject->process_cpu_seconds += reply.process_cpu_seconds;
    return reply.seconds;
}

static Conditions observe_product(void *context)
{
    return (Conditions){.cpu_share = ((const Subject *)context)->cpu_share};
}

static void run_kernel(const void *context, int member, int members)
{
    const Subject *subject = context;
    subject->kernel->run(&(KernelArguments){.passes = subject->passes, .scalar = KERNEL_STEADY_SCALAR});
}

static double run_ceiling(void *context, uint64_t iterations, Failure *failure)
{
    Subject *subject = context;
    freeze_others(subject->sweep, NULL);
    subject->passes = iterations;
    double seconds = gang_run(&subject->caller->gang, run_kernel, subject);
    if (seconds < 0)
        fail(failure, STATUS_FAILED, "cannot start %d threads on their CPUs", subject->caller->gang.count);
    return seconds;
}

static Case *add_case(Cases *list, Subject subject)
{
    if (list->count == MOST_CASES)
        abort();
    list->subjects[list->count] = subject;
    int threads = subject.caller->gang.count;
    Case *item = &list->cases[list->count];
    *item =
        (Case){.label = {.device = DEVICE_LIBRARY, .precision = subject.set->precision, .threads = threads},
               .context = &list->subjects[list->count],
               .sample_factor = fmax(1, (double)threads / THREADS_PER_SAMPLE_LENGTH)};
    list->count++;
    return item;
}

static void add_ceiling(Cases *list, Subject subject)
{
    subject.kernel = kernel_find(subject.set, subject.set->has_fma ? "fma" : "mul_add");
    Case *item = add_case(list, subject);
    item->run = run_ceiling;
    item->emphasis = LARGE_EMPHASIS;
    item->label.test = TEST_GEMM_CEILING;
    item->label.kernel = subject.kernel->name;
    item->label.isa = subject.set->isa;
    item->label.flops = kernel_counts(subject.set, subject.kernel, &(KernelArguments){.passes = 1}).flops *
                        item->label.threads;
}

/* Returns the seconds of one call, or a negative number. */
static double add_product(Cases *list, Subject subject, Failure *failure)
{
    Case *item = add_case(list, subject);
    double order = subject.order;
    item->run = run_product;
    item->observe = observe_product;
    item->insists = true;
    item->emphasis = subject.order >= LARGE_ORDER ? LARGE_EMPHASIS : 1;
    item->label.test = TEST_GEMM;
    item->label.kernel = subject.set->element_bytes == sizeof(double) ? "dgemm" : "sgemm";
    item->label.size = (uint64_t)(3 * order * order * subject.set->element_bytes);
    item->label.flops = 2 * order * order * order;
    case_label_add(&item->label, PARAMETER_ORDER, order);
    double seconds = run_product(item->context, 1, failure);
    item->stays_warm = subject.order > LARGE_ORDER && seconds > LONG_ITERATION * SAMPLE_SECONDS;
    return seconds;
}

/* The next size's time comes from the best rate so far, so that one disturbed call does not end the sweep. */
static bool add_products(Cases *list, Subject subject, Failure *failure)
{
    double longest = subject.sweep->settings->worker.seconds * LONGEST_CALL_SHARE, best = 0;
    for (subject.order = SMALLEST_ORDER; subject.order <= subject.sweep->largest_order;
         subject.order = next_order(subject.order)) {
        double work = pow(subject.order, 3);
        if (subject.order > LARGE_ORDER && work > best * longest)
            break;
        double seconds = add_product(list, subject, failure);
        if (seconds < 0)
            return false;
        best = fmax(best, seconds > 0 ? work / seconds : 0);
    }
    return true;
}

static bool add_all(Sweep *sweep, Cases *list, Failure *failure)
{
    static const char *const precisions[] = {"fp64", "fp32"};
    Catalog catalog = catalog_supported();
    for (Caller *caller = sweep->callers; caller < sweep->callers + sweep->caller_count; caller++)
        for (size_t i = 0; i < sizeof precisions / sizeof *precisions; i++) {
            Subject subject = {sweep, caller, .set = catalog_widest(&catalog, precisions[i], INT_MAX)};
            add_ceiling(list, subject);
            if (!add_products(list, subject, failure))
                return false;
        }
    return true;
}

/* The process's CPU time over the calling thread's, which other load on the node hardly changes. */
static void record_threading(const Sweep *sweep, const Cases *list, Writer *writer)
{
    double caller = 0, process = 0;
    for (const Subject *subject = list->subjects; subject < list->subjects + list->count; subject++)
        if (subject->caller == sweep->callers && subject->order >= LARGE_ORDER) {
            caller += subject->caller_cpu_seconds;
            process += subject->process_cpu_seconds;
        }
    if (!(caller > 0))
        return;
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", DEVICE_LIBRARY);
    record_number(writer, "is_threaded", process > 1.1 * caller);
    record_end(writer);
}

bool sweep_run(Sweep *sweep, Writer *writer, Failure *failure)
{
    Cases *list = calloc(1, sizeof *list);
    if (!list)
        abort();
    bool ok = add_all(sweep, list, failure);
    Schedule schedule = {.seconds = sweep->settings->worker.seconds - (team_seconds() - sweep->started),
                         .sample_seconds = SAMPLE_SECONDS,
                         .samples_per_visit = 2,
                         .least_visits = 2};
    ok = ok && sampler_run(list->cases, list->count, &schedule, sweep->team, writer, failure);
    if (ok && sweep->caller_count > 1)
        record_threading(sweep, list, writer);
    free(list);
    return ok;
}
