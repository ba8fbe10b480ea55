/* Plans the cores suite: as many pairs as the budget has time for. */
#include "drivers/cpu/cores/suite.h"

#include <math.h>

/* What a visit takes besides its samples: waking two threads, and writing its record. */
#define VISIT_SECONDS 170e-6
/* A warm-up, and a share of the first visit's calibration. */
#define UNTIMED_SAMPLES 0.4

static void make_ring(CoresPlan *plan, int count)
{
    const Seat *seats = plan->node->seats.at;
    for (int seat = 0; seat < count; seat++) {
        int before = 0;
        for (int other = 0; other < count; other++)
            before += seats[other].cpu->logical_index < seats[seat].cpu->logical_index;
        plan->ring[before] = seat;
    }
}

static bool plan_cores(void *state, Node *node, const CpuSettings *settings, const Team *team,
                       Failure *failure)
{
    CoresPlan *plan = state;
    *plan = (CoresPlan){.node = node, .settings = settings, .team = team};
    if (team->size[TEAM_WORLD] > 1)
        return team_agree(team, fail(failure, STATUS_BAD_INPUT, "the cores suite runs as one process"),
                          failure);
    if (!node_open_within(node, settings->threads, (Placement)settings->placement, team, failure))
        return false;
    if (node->seats.count < 2)
        return fail(failure, STATUS_UNAVAILABLE, "passing a cache line needs two cores, and %s",
                    settings->threads == 1 ? "--threads is 1" : "only one is allowed");
    int cpus = node->seats.count < MOST_PAIRED_CPUS ? node->seats.count : MOST_PAIRED_CPUS;
    double pair_seconds = CORES_LEAST_VISITS * (VISIT_SECONDS + (CORES_SAMPLES_PER_VISIT + UNTIMED_SAMPLES) *
                                                                    settings->sample_seconds);
    make_ring(plan, cpus);
    pairs_choose(&plan->pairs, cpus, settings->worker.seconds * settings->stretch / pair_seconds);
    plan->seconds = fmax(settings->worker.seconds, plan->pairs.count * pair_seconds);
    return settings->worker.dry_run || node_can_pin(node, failure);
}

static void print_cores(const void *state, FILE *out)
{
    const CoresPlan *plan = state;
    int cpus = plan->pairs.cpus;
    fprintf(out, "  core to core: %d of the %d pairs of %d CPUs\n", plan->pairs.count, cpus * (cpus - 1) / 2,
            cpus);
    fprintf(out, "  false sharing: plain and atomic updates\n");
    fprintf(out, "  estimated time: %.0f s\n", fmax(1, round(plan->seconds)));
}

const UnstagedSuite cores_unstaged = {{CORES_SUITE, cores_options, sizeof(CpuSettings), NULL},
                                      sizeof(CoresPlan),
                                      plan_cores,
                                      print_cores,
                                      cores_measure};
