/* Draws the conclusions from what was gathered. */
#ifndef RAFTER_ANALYSIS_PROFILE_CONCLUDE_H
#define RAFTER_ANALYSIS_PROFILE_CONCLUDE_H

#include "analysis/profile/profile.h"
#include "model/machine.h"

/* Orders the functions, drops the trifles, finds loops, assesses all, and sets the whole program's gains. */
void profile_conclude(Profile *profile, const Machine *machine);

#endif
