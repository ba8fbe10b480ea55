/* The chart of where a program's time goes. */
#ifndef RAFTER_ANALYSIS_PROFILE_CHART_PROFILE_H
#define RAFTER_ANALYSIS_PROFILE_CHART_PROFILE_H

#include "analysis/profile/profile.h"
#include "plots/chart.h"

/* A bar for each of the longest functions, with its attainable part. NULL if none was timed. */
Chart *chart_profile(const Profile *profile);

#endif
