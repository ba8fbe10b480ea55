/* Notes on time in which threads or ranks wait. */
#ifndef RAFTER_ANALYSIS_PROFILE_WAITING_H
#define RAFTER_ANALYSIS_PROFILE_WAITING_H

#include "analysis/profile/profile.h"

/* It belongs to an OpenMP runtime or an MPI library. */
bool waiting_is_likely(const Function *function);

void waiting_note(Profile *profile);

#endif
