/* What the MPI worker will measure, most important first. */
#ifndef RAFTER_MPI_PLAN_H
#define RAFTER_MPI_PLAN_H

#include "drivers/mpi/exchange.h"
#include "drivers/mpi/settings.h"

/* Per scope: the ping-pong, five other forms, and a ring for every power of two. Then the collectives. */
enum { MOST_SWEEPS = 2 * (6 + 32) + 1 };

/* One curve of time against size, or all the collectives against rank count. */
typedef struct {
    bool is_collectives;
    bool is_essential; /* measured whatever the budget */
    bool is_between, is_cold;
    Form form;
    int ranks; /* per node, for a ring */
} Sweep;

typedef struct {
    const MpiSettings *settings;
    Layout *layout;
    Sweep sweeps[MOST_SWEEPS];
    int sweep_count;
    uint64_t cold_bytes; /* of each of a rank's two cold buffers; 0 when they do not fit */
    int link_rounds;     /* 0 when the links are not timed */
    uint64_t link_bytes; /* the message that shows a link's bandwidth */
} MpiPlan;

typedef struct {
    char text[96];
} SweepName;

/* Collective; every rank gets the same plan. */
bool mpi_plan_make(MpiPlan *plan, Layout *layout, const MpiSettings *settings, Failure *failure);
void mpi_plan_print(const MpiPlan *plan, FILE *out);

/* The count that follows `count` among the powers of two and `most`; above `most` after the last. */
int next_rank_count(int count, int most);

/* The form's word in samples and keys. */
const char *form_name(Form form);
SweepName sweep_name(const Sweep *sweep);

#endif
