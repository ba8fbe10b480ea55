/* A profile as tables. */
#ifndef RAFTER_ANALYSIS_PROFILE_SUMMARY_PROFILE_H
#define RAFTER_ANALYSIS_PROFILE_SUMMARY_PROFILE_H

#include "analysis/profile/profile.h"
#include "plots/table.h"

typedef struct {
    double least_share; /* of the time, for a function to be listed */
    guint most_functions;
    int name_characters;
} Detail;

/* An array that owns them. The last says what the whole program could gain. */
GPtrArray *summary_profile(const Profile *profile, Detail detail);

#endif
