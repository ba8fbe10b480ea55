/* Shares the time among the devices, and keeps one device's trouble from the others. */
#include "gpu/suite.h"

#include <math.h>

#include "common/size.h"
#include "gpu/apart.h"
#include "gpu/programme.h"

/* It is shared with the processes that use the drivers. */
struct GpuSuite {
    const GpuSettings *settings;
    const Team *team;
    Writer writer;
    Roster roster;
    int current;                             /* the device whose turn it is */
    bool (*take)(GpuSuite *suite, Gpu *gpu); /* what a turn is; it fills the device's trouble */
};

GpuSuite *gpu_suite_new(const GpuSettings *settings, const Team *team)
{
    GpuSuite *suite = apart_allocate(sizeof *suite);
    suite->settings = settings;
    suite->team = team;
    return suite;
}

void gpu_suite_free(GpuSuite *suite)
{
    apart_release(suite, sizeof *suite);
}

bool gpu_suite_find_devices(GpuSuite *suite, Failure *failure)
{
    return roster_fill(&suite->roster, suite->settings, failure);
}

/* Starting a driver takes seconds on a large node, so one process goes on until it meets a fault. */
static bool take_turns(void *shared, Failure *failure)
{
    GpuSuite *suite = shared;
    for (; suite->current < suite->roster.count && !suite->writer.error; suite->current++) {
        Gpu *gpu = &suite->roster.gpus[suite->current];
        if (gpu->trouble.status == STATUS_DONE && !suite->take(suite, gpu) &&
            gpu->trouble.status != STATUS_UNAVAILABLE)
            return fail(failure, STATUS_FAILED, "%s", gpu->trouble.message);
    }
    return true;
}

static long progress_of(const void *shared)
{
    const volatile GpuSuite *suite = shared;
    return suite->current + suite->writer.records;
}

static void take_each(GpuSuite *suite, bool (*take)(GpuSuite *suite, Gpu *gpu))
{
    suite->take = take;
    Failure fault;
    for (suite->current = 0;
         !apart_run(take_turns, suite, (Patience){suite->settings->patience, progress_of}, &fault) &&
         suite->current < suite->roster.count;)
        suite->roster.gpus[suite->current++].trouble = fault;
}

static int count_with(const Roster *roster, Status status)
{
    int count = 0;
    for (int i = 0; i < roster->count; i++)
        count += roster->gpus[i].trouble.status == status;
    return count;
}

/* With the first fault, or else the first device's reason for being unavailable. */
static bool fail_for_devices(const Roster *roster, Failure *failure)
{
    Status status = count_with(roster, STATUS_FAILED) > 0 ? STATUS_FAILED : STATUS_UNAVAILABLE;
    const Gpu *gpu = roster->gpus;
    while (gpu->trouble.status != status)
        gpu++;
    int others = count_with(roster, status) - 1;
    char more[64] = "";
    if (others > 0)
        snprintf(more, sizeof more, "; %d more device%s %s", others, others == 1 ? "" : "s",
                 status == STATUS_FAILED ? "failed" : "cannot be used");
    return fail(failure, status, "%s: %s%s", gpu_title(gpu).text, gpu->trouble.message, more);
}

static int count_models(const Roster *roster)
{
    int models = 0;
    for (const Gpu *gpu = roster->gpus; gpu < roster->gpus + roster->count; gpu++) {
        const Gpu *first = roster->gpus;
        while (!gpu_is_like(first, gpu))
            first++;
        models += first == gpu;
    }
    return models;
}

static Budget budget_of(const GpuSuite *suite)
{
    return programme_budget(suite->settings->worker.seconds, suite->roster.count,
                            count_models(&suite->roster));
}

/* A device that is unavailable by one route may yet open by the next. The first one's reason is kept. */
static bool try_routes(GpuSuite *suite, Gpu *gpu, Budget budget)
{
    Failure cause;
    for (const Route *route = gpu->routes; route < gpu->routes + gpu->route_count; route++) {
        Session session = {.operations = route->operations,
                           .info = route->info,
                           .name = gpu->name,
                           .settings = suite->settings,
                           .team = suite->team,
                           .writer = &suite->writer,
                           .failure = &cause};
        if (programme_run(&session, route->index, budget)) {
            if (route > gpu->routes)
                record_note(&suite->writer, "%s was measured through %s, because: %s.", gpu->name,
                            route->info.driver, gpu->trouble.message);
            gpu->trouble.status = STATUS_DONE;
            gpu->routes[0] = *route;
            return true;
        }
        if (route == gpu->routes || cause.status != STATUS_UNAVAILABLE)
            gpu->trouble = cause;
        if (cause.status != STATUS_UNAVAILABLE)
            break;
    }
    return false;
}

static bool probe(GpuSuite *suite, Gpu *gpu)
{
    return try_routes(suite, gpu, (Budget){0});
}

static void print_device(const Gpu *gpu, FILE *out)
{
    const DeviceInfo *info = &gpu->routes[0].info;
    fprintf(out, "  %s: %s, through %s, %d multiprocessors, memory %s%s%s\n", gpu->name, info->model,
            info->driver, info->multiprocessors, size_text((double)info->memory_bytes).text,
            info->pci_address[0] ? ", at " : "", info->pci_address);
    if (gpu->trouble.status != STATUS_DONE)
        fprintf(out, "    cannot be used: %s\n", gpu->trouble.message);
}

bool gpu_suite_print(GpuSuite *suite, FILE *out, Failure *failure)
{
    const GpuSettings *settings = suite->settings;
    Budget budget = budget_of(suite);
    take_each(suite, probe);
    if (count_with(&suite->roster, STATUS_DONE) == 0)
        return fail_for_devices(&suite->roster, failure);
    for (int i = 0; i < suite->roster.count; i++)
        print_device(&suite->roster.gpus[i], out);
    programme_print(budget, out);
    fprintf(out, "  memory: at most half of what is free; up to %s for the roofs, and %s managed\n",
            size_text((double)settings->memory).text, size_text((double)settings->study_size).text);
    fprintf(out, "  estimated time: %.0f s\n", ceil(settings->worker.seconds));
    return true;
}

static bool measure(GpuSuite *suite, Gpu *gpu)
{
    const Gpu *sibling = suite->roster.gpus;
    while (sibling < gpu && !(sibling->was_studied && gpu_is_like(sibling, gpu)))
        sibling++;
    Budget budget = budget_of(suite);
    if (sibling < gpu)
        budget.study_seconds = 0;
    if (!try_routes(suite, gpu, budget))
        return false;
    gpu->was_studied = sibling == gpu;
    if (sibling < gpu)
        record_note(&suite->writer,
                    "The memory study of %s stands for the other devices of its model; --device gives one "
                    "its own.",
                    sibling->name);
    return true;
}

bool gpu_suite_run(GpuSuite *suite, Writer *writer, Failure *failure)
{
    const Roster *roster = &suite->roster;
    suite->writer = *writer;
    take_each(suite, measure);
    *writer = suite->writer;
    if (roster->cuda_trouble.status != STATUS_DONE)
        record_note(writer, "CUDA reaches no device: %s.", roster->cuda_trouble.message);
    for (const Gpu *gpu = roster->gpus; gpu < roster->gpus + roster->count; gpu++)
        if (gpu->trouble.status != STATUS_DONE)
            record_note(writer, "%s %s: %s.", gpu_title(gpu).text,
                        gpu->trouble.status == STATUS_FAILED ? "failed" : "was skipped",
                        gpu->trouble.message);
    if (!writer_check(writer, failure))
        return false;
    if (count_with(roster, STATUS_FAILED) > 0 || count_with(roster, STATUS_DONE) == 0)
        return fail_for_devices(roster, failure);
    return writer->cases > 0 || fail(failure, STATUS_UNAVAILABLE, "no part of the suite could run");
}
