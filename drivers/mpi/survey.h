/* Carries out a plan within its time budget. */
#ifndef RAFTER_SURVEY_H
#define RAFTER_SURVEY_H

#include "common/writer.h"
#include "drivers/mpi/plan.h"

/* Collective. `started` is when this process began, by team_seconds: starting MPI is part of the budget. */
bool survey_run(const MpiPlan *plan, double started, Writer *writer, Failure *failure);

#endif
