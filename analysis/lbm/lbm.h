/* The D3Q19 lattice Boltzmann model of Sembritzki, Hager, Krammer, Treibig and Wellein (PGAS 2012). */
#ifndef RAFTER_LBM_H
#define RAFTER_LBM_H

#include "analysis/lbm/lbm_layout.h"
#include "model/reading.h"

#define LBM_MEMORY_KEY "cpu.streams19.copy"

typedef enum { LBM_INTER, LBM_INTRA, LBM_SCOPES } LbmScope;

/* By LbmScope: the word in the MPI keys. */
extern const char *const lbm_scope_names[LBM_SCOPES];

/* All zero when the scope carries no face. */
typedef struct {
    double faces, bytes; /* that one node sends in a time step */
    double latency_seconds, transfer_seconds;
} LbmExchange;

typedef struct {
    LbmLayout layout;
    LbmExchange exchanges[LBM_SCOPES];
    double traffic; /* one rank's bytes per time step */
    double computation_seconds, seconds;
    double lups, lups_without_communication;
    Reading readings[1 + 2 * LBM_SCOPES * LBM_AXES]; /* each distinct parameter value that was used */
    int reading_count;
} LbmPrediction;

/* Asks the machine only for the parameters that the layout needs. */
bool lbm_predict(const Machine *machine, const LbmLayout *layout, LbmPrediction *prediction, GError **error);

/* The threads of a whole node, or 0 when the machine does not say. */
int lbm_node_threads(const Machine *machine);

/* The bytes of a node's two lattices. */
double lbm_working_set(const LbmLayout *layout);

#endif
