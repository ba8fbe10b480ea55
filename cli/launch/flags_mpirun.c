/* Completes the command line of an MPI's own launcher. */
#include <string.h>

#include "cli/launch/launcher_flags.h"

bool launcher_stays_here(const GPtrArray *words, Demand demand)
{
    return (demand.kind == KIND_OPEN_MPI || demand.kind == KIND_HYDRA) && !demand.in_job &&
           !words_have(words, host_flags);
}

/* Open MPI also takes a rank's cores as part of a mapping: "ppr:2:node:PE=8", "pe-list=0,4" or
 * "rankfile:file=x". */
static bool user_binds(const GPtrArray *words)
{
    const char *given = words_value(words, FLAGS("map-by"));
    g_autofree char *mapping = g_ascii_strdown(given ? given : "", -1);
    return words_have(words, binding_flags) || words_have(words, FLAGS("cpus-per-proc", "cpus-per-rank")) ||
           strstr(mapping, "pe=") || strstr(mapping, "pe-list") || strstr(mapping, "rankfile");
}

bool launcher_needs_slots(const GPtrArray *words, Demand demand)
{
    return demand.kind == KIND_OPEN_MPI && demand.role != ROLE_SINGLE && demand.threads && !demand.ranks &&
           !launcher_stays_here(words, demand) && !words_count_ranks(words) && !user_binds(words);
}

/* Binding to cores would leave the CPUs that this process is confined to, or fail for want of cores. */
static void complete_here(GPtrArray *words, Demand demand)
{
    bool for_messages = demand.role == ROLE_MESSAGES, user_maps = words_have(words, share_flags);
    if (!demand.ranks && !words_count_ranks(words))
        demand.ranks = for_messages ? MAX(2, demand.cores) : MAX(1, demand.cores / MAX(demand.threads, 1));
    bool crowded = demand.ranks > demand.cores;
    if (demand.ranks)
        words_add(words, "-n %d", demand.ranks);
    if (demand.kind == KIND_OPEN_MPI && crowded)
        words_add(words, "--oversubscribe");
    /* Given a mapping, Hydra leaves the ranks unbound, but Open MPI binds them. */
    if (user_binds(words) || (user_maps && demand.kind == KIND_HYDRA))
        return;
    if (!for_messages || crowded || demand.is_confined)
        words_add(words, "--bind-to none");
    else if (!user_maps && (demand.ranks || demand.kind == KIND_HYDRA))
        words_add(words, demand.kind == KIND_OPEN_MPI ? "--map-by core --bind-to core" : "--bind-to core");
}

/* Open MPI would fill one node before the next, which leaves no room for threads and no second node. */
static void place_open_mpi(GPtrArray *words, Demand demand)
{
    Slots slots = demand.slots;
    int fitting = demand.threads ? MAX(1, slots.least_cores / demand.threads) : 0;
    /* Room for threads only spaces the ranks of messages, and is not worth their second rank. */
    if (demand.role == ROLE_MESSAGES && slots.hosts == 1 && fitting == 1)
        demand.threads = 0;
    if (demand.threads && slots.hosts > 0 && fitting < slots.most_slots)
        words_add(words, "-n %d", slots.hosts * MIN(fitting, slots.least_slots));
    /* Threads may also be meant for second hardware threads, which PE does not count. */
    if (demand.threads && (slots.hosts == 0 || demand.threads <= slots.least_cores))
        words_add(words, "--map-by node:PE=%d", demand.threads);
    else
        words_add(words, "--map-by node --bind-to %s",
                  demand.role == ROLE_MESSAGES ? "core:overload-allowed" : "none");
}

static void complete_across_nodes(GPtrArray *words, Demand demand)
{
    bool for_messages = demand.role == ROLE_MESSAGES, user_maps = words_have(words, share_flags);
    if (demand.ranks)
        words_add(words, "-n %d", demand.ranks);
    if (user_binds(words))
        return;
    if (demand.kind == KIND_HYDRA && !user_maps)
        words_add(words, "--bind-to %s", for_messages ? "core" : "none");
    else if (demand.kind == KIND_OPEN_MPI && !user_maps)
        place_open_mpi(words, demand);
    else if (demand.kind == KIND_OPEN_MPI && !for_messages)
        words_add(words, "--bind-to none");
}

void launcher_complete_mpirun(GPtrArray *words, Demand demand)
{
    if (launcher_stays_here(words, demand))
        complete_here(words, demand);
    else
        complete_across_nodes(words, demand);
}
