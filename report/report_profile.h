/* The report on a profiled program. */
#ifndef RAFTER_REPORT_PROFILE_H
#define RAFTER_REPORT_PROFILE_H

#include "analysis/profile/profile.h"
#include "report/sections.h"

/* `report` has the one machine, the profile's points if it has any, and its charts. */
bool report_profile_write(const Report *report, const Profile *profile, const char *path, GError **error);

#endif
