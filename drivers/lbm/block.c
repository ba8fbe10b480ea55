/* Positions of cells and ranks. */
#include "drivers/lbm/block.h"

bool block_next_cell(const Block *block, int cell[AXES])
{
    for (int axis = AXES - 1; axis >= 0; axis--) {
        if (++cell[axis] < block->cells[axis])
            return true;
        cell[axis] = 0;
    }
    return false;
}

int block_coordinate(const Block *block, int axis)
{
    int rest = block->rank;
    for (int before = 0; before < axis; before++)
        rest /= block->ranks[before];
    return rest % block->ranks[axis];
}
