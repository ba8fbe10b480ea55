/* One rank's block of a periodic D3Q19 BGK simulation: two lattices, each with an array per population. */
#ifndef RAFTER_LBM_LATTICE_H
#define RAFTER_LBM_LATTICE_H

#include "common/failure.h"
#include "drivers/lbm/block.h"

/* The memory that lattice_open takes. */
size_t lattice_bytes(const Block *block);

/* `isa` is NULL for the widest that runs here, and is then set. The viscosity is (1/omega - 1/2) / 3. Call
 * lattice_close whatever it returns. */
bool lattice_open(Lattice *lattice, const Block *block, double omega, const char **isa, Failure *failure);
void lattice_close(Lattice *lattice);

/* Collective. Puts each cell in equilibrium with the flow at its position, which runs from 0 to 1 along each
 * axis of the whole domain. */
void lattice_fill(Lattice *lattice, Flow (*flow_at)(const double position[AXES]));

/* Collective. One time step: the sweep, then the halo exchange. */
void lattice_step(Lattice *lattice);

/* A block's cells count from 0. */
Flow lattice_flow(const Lattice *lattice, const int cell[AXES]);

#endif
