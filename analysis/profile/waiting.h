/* Notes on time in which threads or ranks wait. */
#ifndef RAFTER_ANALYSIS_PROFILE_WAITING_H
#define RAFTER_ANALYSIS_PROFILE_WAITING_H

#include "analysis/profile/profile.h"

void waiting_note(Profile *profile);

#endif
