/* profile.json. docs/profiling.md describes it. */
#ifndef RAFTER_ANALYSIS_PROFILE_JSON_H
#define RAFTER_ANALYSIS_PROFILE_JSON_H

#include "analysis/profile/profile.h"
#include "base/json.h"

json_t *profile_to_json(const Profile *profile, const char *machine);

#endif
