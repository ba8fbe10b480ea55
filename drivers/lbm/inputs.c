/* The same kernels and the same shift as the suites time, on the solver's own memory and ranks. */
#include "drivers/lbm/inputs.h"

#include "drivers/lbm/halo.h"
#include "drivers/lbm/settings.h"
#include "kernels/catalog.h"

/* Ranks that sit a case out make up for it afterwards, so that all lattices stay at the same step. */
static double run_kernel(void *context, uint64_t passes, Failure *failure)
{
    Input *input = context;
    bool sits_out = input->is_alone && input->team->rank[TEAM_NODE] > 0;
    input->arguments.passes = sits_out ? 1 : passes;
    team_barrier(input->team, TEAM_WORLD);
    double started = team_seconds();
    if (!sits_out)
        input->kernel->run(&input->arguments);
    double seconds = team_seconds() - started;
    if (input->is_alone)
        team_barrier(input->team, TEAM_WORLD);
    if (sits_out)
        input->kernel->run(&input->arguments);
    return seconds;
}

static double run_ring(void *context, uint64_t shifts, Failure *failure)
{
    const Input *input = context;
    team_barrier(input->team, TEAM_WORLD);
    double started = team_seconds();
    for (; shifts > 0; shifts--)
        halo_shift(input->lattice->sent, input->to, input->lattice->received, input->from, input->values);
    return team_seconds() - started;
}

static Case *add(Inputs *inputs, Case *cases, Input input)
{
    int ranks = input.is_alone ? 1 : input.team->size[TEAM_NODE];
    inputs->at[inputs->count] = input;
    cases[inputs->count] =
        (Case){.label = {.test = TEST_LBM_INPUT, .device = DEVICE_CPU, .threads = ranks, .ranks = ranks},
               .context = &inputs->at[inputs->count]};
    return &cases[inputs->count++];
}

static void add_kernel(Inputs *inputs, Case *cases, Input input, const KernelSet *set, const char *name)
{
    input.kernel = kernel_find(set, name);
    input.arguments.scalar = KERNEL_STEADY_SCALAR;
    KernelCounts counts = kernel_counts(set, input.kernel, &input.arguments);
    Case *added = add(inputs, cases, input);
    added->run = run_kernel;
    added->stays_warm = input.kernel->family == FAMILY_STREAMS;
    added->label.kernel = name;
    added->label.bytes = counts.bytes * added->label.ranks;
    added->label.flops = counts.flops * added->label.ranks;
}

static void add_ring(Inputs *inputs, Case *cases, Input input, const char *scope)
{
    for (int is_face = 0; is_face < 2; is_face++) {
        input.values = is_face ? halo_largest_face(&input.lattice->block) : 1;
        Case *added = add(inputs, cases, input);
        added->run = run_ring;
        added->label.kernel = KERNEL_RING;
        added->label.variant = scope;
        added->label.size = input.values * sizeof(double);
    }
}

void inputs_add(Inputs *inputs, Lattice *lattice, const char *isa, const Team *team, Case cases[MOST_INPUTS])
{
    int per_node = team->size[TEAM_NODE], ranks = team->size[TEAM_WORLD], rank = team->rank[TEAM_WORLD];
    int own = team->rank[TEAM_NODE], first = rank - own;
    Catalog catalog = catalog_supported();
    const KernelSet *set = catalog_find(&catalog, isa, "fp64");
    inputs->count = 0;
    kernel_fill(inputs->in_l1, sizeof inputs->in_l1, sizeof(double), 1);

    /* The first lattice is overwritten with the second, which holds the present step or the one before. */
    size_t stride = lattice->row.population_stride * sizeof(double);
    Input input = {
        .lattice = lattice,
        .team = team,
        .arguments = {.base = (char *)(lattice->current < lattice->next ? lattice->current : lattice->next),
                      .stride = stride,
                      .array_bytes = stride / KERNEL_GRANULE * KERNEL_GRANULE,
                      .parameter = POPULATIONS}};
    add_kernel(inputs, cases, input, set, "streams");
    input.is_alone = true;
    if (per_node > 1)
        add_kernel(inputs, cases, input, set, "streams");
    input.is_alone = false;
    input.arguments =
        (KernelArguments){.base = inputs->in_l1, .stride = L1_ARRAY_STRIDE, .array_bytes = L1_ARRAY_BYTES};
    add_kernel(inputs, cases, input, set, "copy");
    add_kernel(inputs, cases, input, set, "mul_add");

    input.to = first + (own + 1) % per_node;
    input.from = first + (own + per_node - 1) % per_node;
    if (per_node > 1)
        add_ring(inputs, cases, input, "intra");
    input.to = (rank + per_node) % ranks;
    input.from = (rank + ranks - per_node) % ranks;
    if (ranks > per_node)
        add_ring(inputs, cases, input, "inter");
}
