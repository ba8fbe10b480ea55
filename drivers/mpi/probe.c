/* Labels the MPI cases, verifies each before its first timing, and watches for a shared CPU. */
#include "drivers/mpi/probe.h"

#include <math.h>

#include "common/clock.h"
#include "drivers/mpi/settings.h"

static double time_probe(Probe *probe, uint64_t iterations)
{
    if (probe->collective)
        return probe->collective->time(probe->group, iterations);
    /* A rank that found a fault still takes its part, or its neighbours would wait for ever. */
    bool is_right = probe->is_verified || exchange_delivers(probe->exchange, (int)probe->bytes);
    double seconds = exchange_time(probe->exchange, (int)probe->bytes, iterations);
    probe->is_verified = true;
    return is_right ? fmax(seconds, 0) : -1;
}

static double run_probe(void *context, uint64_t iterations, Failure *failure)
{
    Probe *probe = context;
    if (probe->group->communicator == MPI_COMM_NULL)
        return 0;
    double wall = clock_seconds(), cpu = clock_thread_seconds();
    double seconds = time_probe(probe, iterations);
    probe->cpu_share = fmin(1, (clock_thread_seconds() - cpu) / (clock_seconds() - wall));
    if (seconds < 0)
        fail(failure, STATUS_FAILED, "MPI delivered wrong data in the %s, at %llu bytes",
             probe->collective ? probe->collective->name : sweep_name(probe->sweep).text,
             (unsigned long long)probe->bytes);
    return seconds;
}

static Conditions observe_probe(void *context)
{
    return (Conditions){.cpu_share = round(((const Probe *)context)->cpu_share * 100) / 100};
}

Case probe_case(Probe *probe)
{
    const Sweep *sweep = probe->sweep;
    CaseLabel label = {.device = DEVICE_MPI, .size = probe->bytes};
    if (probe->collective) {
        label.test = TEST_COLLECTIVE;
        label.kernel = probe->collective->name;
        label.ranks = probe->group->count;
    } else {
        label.test = sweep->form == FORM_PINGPONG ? TEST_PINGPONG : TEST_RING;
        label.group = sweep->is_between ? SCOPE_BETWEEN : SCOPE_WITHIN;
        if (sweep->form != FORM_PINGPONG) {
            label.kernel = form_name(sweep->form);
            label.variant = sweep->is_cold ? VARIANT_COLD : "warm";
            label.ranks = sweep->ranks;
        }
    }
    return (Case){.label = label, .run = run_probe, .observe = observe_probe, .context = probe};
}
