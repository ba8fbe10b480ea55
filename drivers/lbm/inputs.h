/* The model's inputs as cases that take turns with the solver. */
#ifndef RAFTER_DRIVERS_LBM_INPUTS_H
#define RAFTER_DRIVERS_LBM_INPUTS_H

#include "drivers/harness/sampler.h"
#include "drivers/lbm/block.h"
#include "kernels/kernel.h"

/* The 2x19 copy on all ranks and on one per node, arithmetic, a copy in L1, and within and between nodes a
 * ring of one value and one of a face. */
enum { MOST_INPUTS = 8, L1_ARRAY_BYTES = 4096, L1_ARRAY_STRIDE = L1_ARRAY_BYTES + 2048 };

typedef struct {
    Lattice *lattice;
    const Team *team;
    const Kernel *kernel;
    KernelArguments arguments;
    bool is_alone; /* on its node */
    int to, from;  /* a ring's neighbours */
    size_t values; /* that it sends */
} Input;

typedef struct {
    _Alignas(KERNEL_ALIGNMENT) char in_l1[2 * L1_ARRAY_STRIDE];
    Input at[MOST_INPUTS];
    size_t count;
} Inputs;

/* Fills `inputs`, and as many `cases`. These may set the lattice back by one step. */
void inputs_add(Inputs *inputs, Lattice *lattice, const char *isa, const Team *team, Case cases[MOST_INPUTS]);

#endif
