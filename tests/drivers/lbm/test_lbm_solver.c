/* The solver's physics, with every instruction set that runs here. */
#include <string.h>

#include "kernels/catalog.h"
#include "tests/drivers/lbm/swirl.h"
#include "tests/support/unit.h"

#define AMPLITUDE 1e-3

static Lattice start(Block block, double omega, const char *isa, Flow (*flow_at)(const double position[AXES]))
{
    Lattice lattice;
    Failure failure;
    block.ranks[0] = block.ranks[1] = block.ranks[2] = 1;
    assert_true(lattice_open(&lattice, &block, omega, &isa, &failure));
    lattice_fill(&lattice, flow_at);
    return lattice;
}

static void advance(Lattice *lattice, int steps)
{
    for (int step = 0; step < steps; step++)
        lattice_step(lattice);
}

/* The mass, and in place of the velocity the momentum. */
static Flow totals(const Lattice *lattice)
{
    Flow total = {0};
    int cell[AXES] = {0};
    do {
        Flow flow = lattice_flow(lattice, cell);
        total.density += flow.density;
        for (int axis = 0; axis < AXES; axis++)
            total.velocity[axis] += flow.density * flow.velocity[axis];
    } while (block_next_cell(&lattice->block, cell));
    return total;
}

static void check_conservation(const char *isa, int row_cells)
{
    const int corner[AXES] = {0};
    Lattice lattice = start((Block){.cells = {5, 7, row_cells}}, 1.7, isa, swirl);
    Flow before = totals(&lattice), first = lattice_flow(&lattice, corner);
    advance(&lattice, 100);
    Flow after = totals(&lattice);
    assert_near(after.density, before.density, 1e-13);
    for (int axis = 0; axis < AXES; axis++)
        assert_near(after.velocity[axis], before.velocity[axis], 1e-11);
    assert_true(fabs(lattice_flow(&lattice, corner).velocity[0] - first.velocity[0]) > 0.01);
    lattice_close(&lattice);
}

/* With its halo, a row of 6 fills a cache line exactly and one of 9 leaves padding. */
static void mass_and_momentum_are_conserved(void **state)
{
    Catalog catalog = catalog_supported();
    for (size_t i = 0; i < catalog.count; i++)
        if (strcmp(catalog.sets[i]->precision, "fp64") == 0) {
            check_conservation(catalog.sets[i]->isa, 6);
            check_conservation(catalog.sets[i]->isa, 9);
        }
}

/* Along each axis that the domain extends in, a wave of the next axis's velocity. */
static Flow shear_waves(const double position[AXES])
{
    Flow flow = {.density = 1};
    for (int axis = 0; axis < AXES; axis++)
        flow.velocity[(axis + 1) % AXES] = AMPLITUDE * sin(2 * M_PI * position[axis]);
    return flow;
}

/* u = U sin(kx) exp(-viscosity k^2 t). The scheme's own error is of the order of k^2, here 1%. */
static void a_shear_wave_decays_at_the_analytic_rate(void **state)
{
    enum { LENGTH = 64, STEPS = 600 };
    const double omegas[] = {0.9, 1.6}, k = 2 * M_PI / (double)LENGTH;
    for (int trial = 0; trial < 2 * AXES; trial++) {
        int axis = trial % AXES, cell[AXES] = {0};
        double omega = omegas[trial / AXES], viscosity = (1 / omega - 0.5) / 3;
        Block block = {.cells = {1, 1, 1}};
        block.cells[axis] = LENGTH;
        Lattice lattice = start(block, omega, NULL, shear_waves);
        advance(&lattice, STEPS);
        for (cell[axis] = 4; cell[axis] < LENGTH; cell[axis] += 8)
            assert_near(lattice_flow(&lattice, cell).velocity[(axis + 1) % AXES],
                        AMPLITUDE * sin(k * cell[axis]) * exp(-viscosity * k * k * (double)STEPS), 0.003);
        lattice_close(&lattice);
    }
}

static Flow drifting_wave(const double position[AXES])
{
    return (Flow){.density = 1, .velocity = {0, AMPLITUDE * sin(2 * M_PI * position[2]), 0.05}};
}

/* This needs the equilibrium's quadratic terms, which a wave at rest does not. */
static void a_wave_drifts_with_the_fluid(void **state)
{
    Lattice lattice = start((Block){.cells = {1, 1, 64}}, 1, NULL, drifting_wave);
    advance(&lattice, 320);
    double k = 2 * M_PI / 64, crest = AMPLITUDE * exp(-k * k * 320 / 6);
    assert_near(lattice_flow(&lattice, (int[]){0, 0, 32}).velocity[1], crest, 0.01);
    assert_true(fabs(lattice_flow(&lattice, (int[]){0, 0, 16}).velocity[1]) < 0.01 * crest);
    lattice_close(&lattice);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_and_momentum_are_conserved),
        cmocka_unit_test(a_shear_wave_decays_at_the_analytic_rate),
        cmocka_unit_test(a_wave_drifts_with_the_fluid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
