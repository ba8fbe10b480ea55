/* What a byte costs in one level of a CPU's memory, by what a loop does with it. */
#ifndef RAFTER_MODEL_LINE_COSTS_H
#define RAFTER_MODEL_LINE_COSTS_H

#include "model/machine.h"
#include "model/mix.h"

/* L1 serves loads and stores side by side, each up to a limit, and both up to a third. */
typedef enum { PORT_LOADS, PORT_STORES, PORT_BOTH, PORT_KINDS } Port;

extern const char *const port_names[PORT_KINDS];

typedef struct {
    int threads;
    bool has_ports;
    /* Seconds per byte of all those threads together, by Port in L1 and by Access elsewhere. Non-temporal
     * stores cost what others do, where no kernel with them ran. */
    double costs[ACCESS_KINDS];
    double error;          /* the median miss of a kernel that is left out of the fit; NAN with few kernels */
    const Figure *weakest; /* the kernel's figure with the worst verdict */
} LineCosts;

/* Fits the figures "cpu.LEVEL.KERNEL.bandwidth" with those qualifiers. False without a kernel that only reads
 * and one that updates. */
bool line_costs_fit(const Machine *machine, const char *level, const char *qualifiers, LineCosts *costs);

/* The seconds of a mix: the largest of its terms in L1, and their sum elsewhere. `terms` may be NULL. */
double line_costs_seconds(const LineCosts *costs, const Mix *mix, double terms[ACCESS_KINDS]);

/* How a level's transfers overlap with arithmetic: a loop takes the p-norm of the two times, so 1 is not at
 * all. INFINITY, which is wholly, without an intensity sweep. */
double overlap_fit(const Machine *machine, const char *level);
double overlap_seconds(double exponent, double compute, double transfer);

#endif
