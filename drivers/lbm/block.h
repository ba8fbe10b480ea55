/* A rank's block of cells, and where its two lattices lie. */
#ifndef RAFTER_DRIVERS_LBM_BLOCK_H
#define RAFTER_DRIVERS_LBM_BLOCK_H

#include <stdbool.h>

#include "drivers/lbm/collide.h"

/* Ranks count along the first axis fastest. In memory, cells along the last axis are adjacent. */
typedef struct {
    int cells[AXES]; /* of each rank */
    int ranks[AXES];
    int rank;
} Block;

typedef struct {
    double density, velocity[AXES];
} Flow;

typedef struct {
    Block block;
    RowShape row;
    CollideRow *collide;
    size_t strides[AXES]; /* in elements */
    double *memory;
    double *current, *next;  /* at the halo's first cell */
    double *sent, *received; /* room for the largest face */
} Lattice;

/* Steps through a block's cells from {0, 0, 0}; false after the last. */
bool block_next_cell(const Block *block, int cell[AXES]);

/* The rank's place in the grid of ranks, from 0. */
int block_coordinate(const Block *block, int axis);

#endif
