/* Holds each function and loop against the machine: what binds it, what it could gain, and how. */
#ifndef RAFTER_ANALYSIS_PROFILE_ASSESS_H
#define RAFTER_ANALYSIS_PROFILE_ASSESS_H

#include "analysis/profile/profile.h"
#include "model/attainable.h"

Assessment assess(const Profile *profile, const Function *function, const Part *part, const CostModel *model);

#endif
