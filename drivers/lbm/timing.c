/* Puts the solver behind the sampler's seam, and checks what it computed. */
#include "drivers/lbm/timing.h"

#include <math.h>

#include "common/clock.h"
#include "drivers/lbm/inputs.h"

#define OMEGA 1.25
#define AMPLITUDE 0.01
/* Rounding alone moves the density far less than this, and a wrong halo far more. */
#define DENSITY_TOLERANCE 1e-6

typedef struct {
    Lattice lattice;
    const Team *team;
    double cpu_share;
} Solver;

static Flow shear_wave(const double position[AXES])
{
    return (Flow){.density = 1, .velocity = {0, 0, AMPLITUDE * sin(2 * M_PI * position[0])}};
}

static double run_steps(void *context, uint64_t steps, Failure *failure)
{
    Solver *solver = context;
    team_barrier(solver->team, TEAM_WORLD);
    double started = team_seconds(), busy = clock_thread_seconds();
    for (; steps > 0; steps--)
        lattice_step(&solver->lattice);
    double seconds = team_seconds() - started;
    solver->cpu_share = fmin(1, (clock_thread_seconds() - busy) / seconds);
    return seconds;
}

static Conditions observe(void *context)
{
    const Solver *solver = context;
    return (Conditions){.cpu_share = -team_maximum(solver->team, TEAM_WORLD, -solver->cpu_share)};
}

/* A shear wave keeps its density and only ever slows down. */
static bool check_flow(const Lattice *lattice, Failure *failure)
{
    int cell[AXES] = {0};
    do {
        Flow flow = lattice_flow(lattice, cell);
        if (!(fabs(flow.density - 1) < DENSITY_TOLERANCE && fabs(flow.velocity[2]) <= AMPLITUDE))
            return fail(failure, STATUS_FAILED,
                        "the solver went wrong: a cell of rank %d has density %.9g and speed %g",
                        lattice->block.rank, flow.density, flow.velocity[2]);
    } while (block_next_cell(&lattice->block, cell));
    return true;
}

static CaseLabel label_of(const Block *block, const char *isa, const Team *team)
{
    int per_node = team->size[TEAM_NODE], rows = block->ranks[0] / per_node;
    double updates = pow(block->cells[0], AXES) * per_node,
           lattice_bytes = updates * (double)POPULATIONS * sizeof(double);
    return (CaseLabel){.test = TEST_LBM,
                       .device = DEVICE_CPU,
                       .kernel = "d3q19",
                       .isa = isa,
                       .precision = "fp64",
                       .threads = per_node,
                       .ranks = per_node,
                       .size = (uint64_t)(2 * lattice_bytes),
                       .bytes = 2 * lattice_bytes,
                       .traffic = 3 * lattice_bytes,
                       .parameters = {{"cells", block->cells[0]},
                                      {"nodes_x", rows},
                                      {"nodes_y", block->ranks[1]},
                                      {"nodes_z", block->ranks[2]}}};
}

bool timing_run(const Block *block, const LbmSettings *settings, const Team *team, Writer *writer,
                Failure *failure)
{
    Solver solver = {.team = team};
    const char *isa = settings->isa;
    bool ok = team_agree(team, lattice_open(&solver.lattice, block, OMEGA, &isa, failure), failure);
    if (ok) {
        lattice_fill(&solver.lattice, shear_wave);
        Case cases[1 + MOST_INPUTS] = {{.label = label_of(block, isa, team),
                                        .run = run_steps,
                                        .observe = observe,
                                        .context = &solver,
                                        .stays_warm = true}};
        Inputs inputs;
        inputs_add(&inputs, &solver.lattice, isa, team, cases + 1);
        const Schedule schedule = {.seconds = settings->worker.seconds,
                                   .sample_seconds = 0.002,
                                   .samples_per_visit = 1,
                                   .least_visits = 4};
        ok = sampler_run(cases, 1 + inputs.count, &schedule, team, writer, failure) &&
             team_agree(team, check_flow(&solver.lattice, failure), failure);
    }
    lattice_close(&solver.lattice);
    return ok;
}
