/* rafter compare, for two profiles. */
#ifndef RAFTER_CLI_PROFILING_COMPARISON_H
#define RAFTER_CLI_PROFILING_COMPARISON_H

#include "base/error.h"

typedef struct {
    char *const *operands; /* A and B */
    char *const *patterns; /* or NULL */
    double threshold;      /* or 0 */
    const char *chart;     /* or NULL */
    bool json;
} ProfileComparison;

/* A profile's folder, or its file. */
bool names_profile(const char *path);

bool compare_profiles(const ProfileComparison *request, GError **error);

#endif
