/* The shape of a machine's NUMA matrix. */
#ifndef RAFTER_NUMA_H
#define RAFTER_NUMA_H

#include "model/machine.h"

/* The sorted numbers, as doubles, that the matrix has for a qualifier: "domain" for its rows, "memory" for
 * its columns. */
GArray *numa_numbers(const Machine *machine, const char *qualifier);

/* `quantity` is "bandwidth" or "latency". NULL when the cell is missing. */
const Figure *numa_cell(const Machine *machine, const char *quantity, double domain, double memory);

#endif
