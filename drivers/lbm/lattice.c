/* Lays out the lattices, fills them and sweeps them. */
#include "drivers/lbm/lattice.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "common/size.h"
#include "drivers/lbm/halo.h"
#include "kernels/catalog.h"

enum { LINE = 64 / sizeof(double), PAGE = 4096 / sizeof(double) };

static size_t padded(size_t count, size_t unit)
{
    return (count + unit - 1) / unit * unit;
}

/* Each array has a line to spare at both ends, which the vectors over a row's halo cells reach into. An odd
 * number of lines between arrays, modulo 4 KiB, puts the 38 streams in different cache sets. */
static Lattice layout_of(const Block *block)
{
    Lattice lattice = {.block = *block, .strides[2] = 1};
    lattice.row.cells = lattice.strides[1] = padded((size_t)block->cells[2] + 2, LINE);
    lattice.strides[0] = lattice.strides[1] * ((size_t)block->cells[1] + 2);
    lattice.row.population_stride =
        padded(lattice.strides[0] * ((size_t)block->cells[0] + 2) + 2 * LINE, PAGE) + 5 * LINE;
    for (int q = 0; q < POPULATIONS; q++) {
        lattice.row.pull[q] = q * (ptrdiff_t)lattice.row.population_stride;
        for (int axis = 0; axis < AXES; axis++)
            lattice.row.pull[q] -= velocities[q][axis] * (ptrdiff_t)lattice.strides[axis];
    }
    return lattice;
}

size_t lattice_bytes(const Block *block)
{
    size_t elements =
        2 * (POPULATIONS * layout_of(block).row.population_stride + halo_largest_face(block)) + LINE;
    return padded(elements * sizeof(double), HUGE_PAGE_BYTES);
}

bool lattice_open(Lattice *lattice, const Block *block, double omega, const char **isa, Failure *failure)
{
    *lattice = layout_of(block);
    Catalog catalog = catalog_supported();
    const KernelSet *set =
        *isa ? catalog_find(&catalog, *isa, "fp64") : catalog_widest(&catalog, "fp64", INT_MAX);
    if (!set)
        return fail(failure, STATUS_BAD_INPUT,
                    "the instruction set %s does not run here; rafter list names them", *isa);
    *isa = set->isa;
    lattice->collide = collide_find(set->isa);
    lattice->row.omega = omega;
    size_t bytes = lattice_bytes(block), elements = POPULATIONS * lattice->row.population_stride;
    lattice->memory = aligned_alloc(HUGE_PAGE_BYTES, bytes);
    if (!lattice->memory)
        return fail(failure, STATUS_FAILED, "cannot allocate %s for the lattices",
                    size_text((double)bytes).text);
    madvise(lattice->memory, bytes, MADV_HUGEPAGE);
    lattice->current = lattice->memory + LINE;
    lattice->next = lattice->current + elements;
    lattice->sent = lattice->next + elements;
    lattice->received = lattice->sent + halo_largest_face(block);
    /* The sweep also computes halo and padding cells. Fluid at rest there keeps that arithmetic ordinary. */
    for (size_t array = 0; array < 2 * POPULATIONS; array++)
        for (size_t i = 0; i < lattice->row.population_stride; i++)
            lattice->memory[array * lattice->row.population_stride + i] =
                weight_of((int)(array % POPULATIONS));
    return true;
}

void lattice_close(Lattice *lattice)
{
    free(lattice->memory);
}

static double *population_at(const Lattice *lattice, const int cell[AXES], int population)
{
    double *address = lattice->current + (size_t)population * lattice->row.population_stride;
    for (int axis = 0; axis < AXES; axis++)
        address += ((size_t)cell[axis] + 1) * lattice->strides[axis];
    return address;
}

static double equilibrium(const Flow *flow, int population)
{
    double along = 0, speed_squared = 0;
    for (int axis = 0; axis < AXES; axis++) {
        along += velocities[population][axis] * flow->velocity[axis];
        speed_squared += flow->velocity[axis] * flow->velocity[axis];
    }
    return weight_of(population) * flow->density *
           (1 + 3 * along + 4.5 * along * along - 1.5 * speed_squared);
}

void lattice_fill(Lattice *lattice, Flow (*flow_at)(const double position[AXES]))
{
    const Block *block = &lattice->block;
    int cell[AXES] = {0};
    do {
        double position[AXES];
        for (int axis = 0; axis < AXES; axis++)
            position[axis] = ((double)block_coordinate(block, axis) * block->cells[axis] + cell[axis]) /
                             ((double)block->ranks[axis] * block->cells[axis]);
        Flow flow = flow_at(position);
        for (int q = 0; q < POPULATIONS; q++)
            *population_at(lattice, cell, q) = equilibrium(&flow, q);
    } while (block_next_cell(block, cell));
    halo_exchange(lattice, AXES);
}

Flow lattice_flow(const Lattice *lattice, const int cell[AXES])
{
    Flow flow = {0};
    for (int q = 0; q < POPULATIONS; q++) {
        double value = *population_at(lattice, cell, q);
        flow.density += value;
        for (int axis = 0; axis < AXES; axis++)
            flow.velocity[axis] += velocities[q][axis] * value;
    }
    for (int axis = 0; axis < AXES; axis++)
        flow.velocity[axis] /= flow.density;
    return flow;
}

/* Where the last axis is not cut, a row's ends wrap round while it is still in the cache. A separate pass
 * over that face would fetch a cache line for every value. */
void lattice_step(Lattice *lattice)
{
    const Block *block = &lattice->block;
    bool wraps_rows = block->ranks[AXES - 1] == 1;
    for (size_t x = 1; x <= (size_t)block->cells[0]; x++)
        for (size_t y = 1; y <= (size_t)block->cells[1]; y++) {
            size_t start = x * lattice->strides[0] + y * lattice->strides[1];
            lattice->collide(&lattice->row, lattice->current + start, lattice->next + start);
            if (wraps_rows)
                halo_wrap_row(lattice, lattice->next + start);
        }
    double *swept = lattice->next;
    lattice->next = lattice->current;
    lattice->current = swept;
    halo_exchange(lattice, wraps_rows ? AXES - 1 : AXES);
}
