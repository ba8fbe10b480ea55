/* lbm-field X Y Z STEPS: runs one small domain on that grid of ranks, and prints each cell's flow exactly. */
#include <stdio.h>
#include <stdlib.h>

#include "drivers/harness/team.h"
#include "tests/drivers/lbm/swirl.h"

enum { X = 8, Y = 12, Z = 20 };

typedef struct {
    int cell[AXES];
    Flow flow;
} Probe;

static void print_field(const Lattice *lattice, const Team *team)
{
    static Probe mine[X * Y * Z], all[X * Y * Z];
    const Block *block = &lattice->block;
    int cell[AXES] = {0};
    size_t count = 0;
    do {
        for (int axis = 0; axis < AXES; axis++)
            mine[count].cell[axis] = block_coordinate(block, axis) * block->cells[axis] + cell[axis];
        mine[count++].flow = lattice_flow(lattice, cell);
    } while (block_next_cell(block, cell));
    team_gather(team, TEAM_WORLD, mine, count * sizeof *mine, all);
    for (const Probe *probe = all; block->rank == 0 && probe < all + X * Y * Z; probe++)
        printf("%d %d %d %.17g %.17g %.17g %.17g\n", probe->cell[0], probe->cell[1], probe->cell[2],
               probe->flow.density, probe->flow.velocity[0], probe->flow.velocity[1],
               probe->flow.velocity[2]);
}

int main(int argc, char **argv)
{
    Team team;
    Failure failure = {.status = STATUS_DONE};
    team_start(&team, TEAM_ONE_THREAD, &argc, &argv);
    if (argc != 2 + AXES)
        abort();
    Block block = {.cells = {X, Y, Z}, .rank = team.rank[TEAM_WORLD]};
    for (int axis = 0; axis < AXES; axis++) {
        block.ranks[axis] = (int)strtol(argv[1 + axis], NULL, 10);
        block.cells[axis] /= block.ranks[axis];
    }
    Lattice lattice;
    const char *isa = NULL;
    if (lattice_open(&lattice, &block, 1.4, &isa, &failure)) {
        lattice_fill(&lattice, swirl);
        for (long step = strtol(argv[1 + AXES], NULL, 10); step > 0; step--)
            lattice_step(&lattice);
        print_field(&lattice, &team);
    }
    lattice_close(&lattice);
    team_stop(&team);
    return failure_report(&failure);
}
