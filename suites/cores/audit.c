/* Holds the times between cores against the memory system's other figures. */
#include "fit/audit.h"

#include "drivers/cpu/cores/settings.h"
#include "suites/cores/parts.h"

/* A line that leaves a core's own caches takes at least a load from L3. This leaves room for the clock. */
#define LEAST_SHARE_OF_L3 0.8

static bool shares_inner_caches(const Machine *machine)
{
    return machine_curve(machine, key_of(REPORTED_KEY, shared_kind_names[SHARED_CORE])) ||
           machine_curve(machine, key_of(REPORTED_KEY, shared_kind_names[SHARED_L2]));
}

/* A host may run two of its guest's CPUs on one core without saying so. */
static void hold_against_l3(Machine *machine)
{
    Figure *median = machine_figure(machine, key_of(CORE_TO_CORE_KEY));
    const Figure *l3 = machine_figure(machine, key_of("cpu.l3.latency"));
    if (!median || !l3 || l3->verdict == VERDICT_UNRESOLVED || shares_inner_caches(machine))
        return;
    double least = LEAST_SHARE_OF_L3 * (l3->has_range ? l3->low : l3->value);
    if (!(median->value < least))
        return;
    const char *reason =
        machine_text(machine, "it beats a load from L3, at %s, so the CPUs probably shared a core",
                     quantity_text(l3->value, l3->unit).text);
    figure_downgrade(median, VERDICT_UNRESOLVED, reason);
    matrix_doubt_below(machine_matrix(machine, key_of(CORE_TO_CORE_KEY)), least, reason);
    Figure *tier = machine_figure(machine, key_of(TIER_KEY ".latency", 1));
    if (tier)
        figure_downgrade(tier, VERDICT_UNRESOLVED, reason);
}

void cores_audit(Machine *machine, const SeriesList *own)
{
    audit_follow_dram(machine, "cpu.core_to_core.*");
    audit_follow_dram(machine, "cpu.false_sharing." VARIANT_PLAIN_UPDATE);
    audit_follow_dram(machine, "cpu.false_sharing." VARIANT_ATOMIC_UPDATE);
    hold_against_l3(machine);
}
