/* The libraries worker: the user's BLAS on one thread and on all. */
#include <math.h>

#include "common/size.h"
#include "drivers/harness/worker_main.h"
#include "drivers/libraries/sweep.h"
#include "drivers/node/node.h"

/* The library needs room for its own buffers. */
#define MEMORY_SHARE 0.4

typedef struct {
    Node node;
    Sweep sweep;
} LibrariesWork;

static bool start_callers(LibrariesWork *work, Failure *failure)
{
    Sweep *sweep = &work->sweep;
    const Seats *seats = &work->node.seats;
    sweep->caller_count = seats->count > 1 ? 2 : 1;
    for (int i = 0; i < sweep->caller_count; i++) {
        Gang *gang = &sweep->callers[i].gang;
        gang->count = i == 0 ? seats->count : 1;
        for (int seat = 0; seat < gang->count; seat++)
            gang->cpus[seat] = seats->at[seat].cpu->os_index;
        /* A described topology's CPUs need not exist. */
        if (!work->node.is_real)
            gang_of_affinity(gang);
        if (!caller_start(&sweep->callers[i], sweep->settings->blas, failure))
            return false;
    }
    return true;
}

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    LibrariesWork *work = state;
    const LibrariesSettings *settings = work->sweep.settings = assignment->settings;
    work->sweep.team = assignment->team;
    work->sweep.started = assignment->started;
    if (!node_open(&work->node, settings->threads, (Placement)settings->placement, assignment->team, failure))
        return false;
    work->sweep.largest_order =
        sweep_largest_order(settings->largest_order, MEMORY_SHARE * (double)work->node.memory_allowed);
    return (settings->worker.dry_run || node_can_pin(&work->node, failure)) && start_callers(work, failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    const LibrariesWork *work = state;
    const Sweep *sweep = &work->sweep;
    fprintf(out, "  BLAS: %s, in %s\n", sweep->callers[0].identity.name, sweep->callers[0].identity.file);
    fprintf(out, "  threads: %d%s\n", work->node.seats.count, sweep->caller_count > 1 ? ", and 1" : "");
    fprintf(out, "  DGEMM and SGEMM: orders from %d to what the time allows, at most %d\n", SMALLEST_ORDER,
            sweep->largest_order);
    fprintf(out, "  memory: at most %s of %s allowed\n", size_text(sweep_bytes(sweep->largest_order)).text,
            size_text((double)work->node.memory_allowed).text);
    fprintf(out, "  estimated time: %.0f s\n", fmax(1, round(sweep->settings->worker.seconds)));
    return true;
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    LibrariesWork *work = state;
    Sweep *sweep = &work->sweep;
    node_record(&work->node, writer);
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", DEVICE_LIBRARY);
    record_text(writer, "name", sweep->callers[0].identity.name);
    record_text(writer, "file", sweep->callers[0].identity.file);
    record_end(writer);
    for (int i = 0; i < sweep->caller_count; i++) {
        record_begin(writer, "crew", NULL);
        record_text(writer, "device", DEVICE_LIBRARY);
        record_number(writer, "threads", sweep->callers[i].gang.count);
        record_end(writer);
    }
    return sweep_run(sweep, writer, failure);
}

static void finish(void *state)
{
    LibrariesWork *work = state;
    for (int i = 0; i < MOST_CALLERS; i++)
        caller_end(&work->sweep.callers[i]);
    node_close(&work->node);
}

int main(int argc, char **argv)
{
    static const WorkerSuite suite = {"libraries", libraries_options, sizeof(LibrariesSettings), NULL};
    static const WorkerSuite *const suites[] = {&suite, NULL};
    static const Worker worker = {.purpose =
                                      "Times DGEMM and SGEMM of a BLAS, and writes samples for rafter fit.",
                                  .threads = TEAM_MANY_THREADS,
                                  .suites = suites,
                                  .plan = plan,
                                  .print = print,
                                  .measure = measure,
                                  .close = finish};
    return worker_main(&worker, &(LibrariesWork){0}, argc, argv);
}
