/* Fills a block's halo with the populations that stream in from its periodic neighbours. */
#ifndef RAFTER_LBM_HALO_H
#define RAFTER_LBM_HALO_H

#include "drivers/lbm/block.h"

/* In elements. */
size_t halo_largest_face(const Block *block);

/* Collective. Exchanges the current lattice's faces along the first `axes` axes, the last of them first. */
void halo_exchange(Lattice *lattice, int axes);

/* The same along the last axis for one row, when that axis has one rank. */
void halo_wrap_row(const Lattice *lattice, double *row);

/* Sends `count` values to one rank while receiving as many from another. A worker links one form:
 * shift_serial.c or shift_mpi.c. */
void halo_shift(const double *sent, int to, double *received, int from, size_t count);

#endif
