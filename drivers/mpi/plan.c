/* Lists the sweeps that the ranks allow, and sizes their memory. */
#include "drivers/mpi/plan.h"

#include <math.h>
#include <unistd.h>

#include "common/size.h"
#include "drivers/harness/memory_limit.h"
#include "drivers/mpi/pairing.h"

/* For a C library that does not know the caches. */
#define ASSUMED_CACHE_BYTES (64 * MIB)
/* Its latency is a few percent of its time on the fastest networks, and a link that has fallen to 100 Mb/s
 * still passes it in a tenth of a second. */
#define LINK_BYTES MIB
/* Of two nodes, neither can be blamed. */
enum { LEAST_LINK_NODES = 3 };

int next_rank_count(int count, int most)
{
    return count < most && 2 * count > most ? most : 2 * count;
}

const char *form_name(Form form)
{
    static const char *const names[] = {TEST_PINGPONG, "blocking", "nonblocking", "put"};
    return names[form];
}

SweepName sweep_name(const Sweep *sweep)
{
    SweepName name = {"collectives"};
    const char *scope = sweep->is_between ? SCOPE_BETWEEN : SCOPE_WITHIN;
    if (sweep->is_collectives)
        return name;
    if (sweep->form == FORM_PINGPONG)
        snprintf(name.text, sizeof name.text, "%s-node ping-pong", scope);
    else
        snprintf(name.text, sizeof name.text, "%s-node ring (%s, %s, %d per node)", scope,
                 form_name(sweep->form), sweep->is_cold ? "cold" : "warm", sweep->ranks);
    return name;
}

static bool wants(const MpiPlan *plan, MpiTests tests)
{
    return plan->settings->tests == TESTS_ALL || plan->settings->tests == (int)tests;
}

/* Adds the sweep for each scope that the ranks reach, with all the ranks that a node has. */
static void add_in_both_scopes(MpiPlan *plan, Sweep sweep)
{
    const Layout *layout = plan->layout;
    if (!wants(plan, sweep.form == FORM_PINGPONG ? TESTS_PINGPONG : TESTS_RING))
        return;
    sweep.ranks = layout->most_ranks;
    if (layout->most_ranks > 1)
        plan->sweeps[plan->sweep_count++] = sweep;
    sweep.is_between = true;
    sweep.ranks = layout->fewest_ranks;
    if (layout->nodes > 1)
        plan->sweeps[plan->sweep_count++] = sweep;
}

static void add_partly_filled_rings(MpiPlan *plan)
{
    const Layout *layout = plan->layout;
    for (int ranks = 1; layout->nodes > 1 && ranks < layout->fewest_ranks; ranks *= 2)
        plan->sweeps[plan->sweep_count++] =
            (Sweep){.is_between = true, .form = FORM_BLOCKING, .ranks = ranks};
    for (int ranks = 2; ranks < layout->most_ranks; ranks *= 2)
        plan->sweeps[plan->sweep_count++] = (Sweep){.form = FORM_BLOCKING, .ranks = ranks};
}

static void add_sweeps(MpiPlan *plan)
{
    add_in_both_scopes(plan, (Sweep){.is_essential = true, .form = FORM_PINGPONG});
    add_in_both_scopes(plan, (Sweep){.is_essential = true, .form = FORM_BLOCKING});
    if (wants(plan, TESTS_COLLECTIVES))
        plan->sweeps[plan->sweep_count++] = (Sweep){.is_collectives = true, .is_essential = true};
    if (wants(plan, TESTS_RING))
        add_partly_filled_rings(plan);
    add_in_both_scopes(plan, (Sweep){.form = FORM_NONBLOCKING});
    add_in_both_scopes(plan, (Sweep){.form = FORM_PUT});
    for (Form form = FORM_BLOCKING; form <= FORM_PUT; form++)
        add_in_both_scopes(plan, (Sweep){.form = form, .is_cold = true});
}

/* The ranks of a node together walk at least four times one last-level cache, and a lone rank twice. */
static double cold_bytes_wanted(const MpiPlan *plan)
{
    double cache = 0;
#ifdef _SC_LEVEL3_CACHE_SIZE
    cache = (double)sysconf(_SC_LEVEL3_CACHE_SIZE);
#endif
    cache = cache > 0 ? cache : (double)ASSUMED_CACHE_BYTES;
    double bytes = plan->settings->cold_memory ? (double)plan->settings->cold_memory / 2
                                               : fmin(cache, 2 * cache / plan->layout->fewest_ranks);
    return team_maximum(plan->layout->team, TEAM_WORLD, fmax(bytes, 2 * (double)plan->settings->largest));
}

bool mpi_plan_make(MpiPlan *plan, Layout *layout, const MpiSettings *settings, Failure *failure)
{
    const Team *team = layout->team;
    *plan = (MpiPlan){.settings = settings, .layout = layout};
    add_sweeps(plan);
    if (wants(plan, TESTS_LINKS) && layout->nodes >= LEAST_LINK_NODES)
        plan->link_rounds = pairing_rounds(layout->nodes, settings->link_rounds);
    plan->link_bytes = settings->largest < LINK_BYTES ? settings->largest : LINK_BYTES;
    if (settings->tests == TESTS_LINKS && plan->link_rounds == 0)
        return fail(failure, STATUS_UNAVAILABLE,
                    "finding a slow link needs %d nodes or more, and the ranks are on %d", LEAST_LINK_NODES,
                    layout->nodes);
    /* Half of what is allowed, and every rank has two buffers of each kind. */
    double room = -team_maximum(team, TEAM_WORLD, -(double)memory_allowed("") / 4 / team->size[TEAM_NODE]);
    double largest = (double)settings->largest, cold = cold_bytes_wanted(plan);
    plan->cold_bytes = largest + cold <= room ? (uint64_t)cold : 0;
    return team_agree(team,
                      largest <= room ||
                          fail(failure, STATUS_FAILED,
                               "the allowed memory holds messages of only %s on every rank; lower largest in "
                               "[mpi], or use fewer ranks",
                               size_text(room).text),
                      failure);
}

void mpi_plan_print(const MpiPlan *plan, FILE *out)
{
    const Layout *layout = plan->layout;
    const MpiSettings *settings = plan->settings;
    fprintf(out, "  %d ranks on %d node%s, for %g s\n", layout->team->size[TEAM_WORLD], layout->nodes,
            layout->nodes == 1 ? "" : "s", settings->worker.seconds);
    fprintf(out, "  messages of 0 B to %s, and up to %d more sizes per curve\n",
            size_text((double)settings->largest).text, settings->extra_sizes);
    if (wants(plan, TESTS_RING) && plan->cold_bytes)
        fprintf(out, "  cold buffers of %s per rank\n", size_text(2 * (double)plan->cold_bytes).text);
    if (plan->link_rounds)
        fprintf(out, "  each node's link, in %d rounds of pairs\n", plan->link_rounds);
    for (const Sweep *sweep = plan->sweeps; sweep < plan->sweeps + plan->sweep_count; sweep++)
        if (!sweep->is_cold || plan->cold_bytes)
            fprintf(out, "  %s%s\n", sweep_name(sweep).text, sweep->is_essential ? "" : ", if time allows");
    if (layout->nodes == 1)
        fputs("  inter-node: not measured\n", out);
    if (layout->crowded_nodes)
        fputs("  warning: ranks outnumber the CPUs that they may use\n", out);
}
