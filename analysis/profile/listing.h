/* The functions that a profile's tables list, and the cells that those tables share. */
#ifndef RAFTER_ANALYSIS_PROFILE_LISTING_H
#define RAFTER_ANALYSIS_PROFILE_LISTING_H

#include "analysis/profile/profile.h"

/* A loop with more of its function's time would repeat the function's figures. */
#define WHOLE_SHARE 0.9

typedef struct {
    const Profile *profile;
    guint count;
    GStrv names;
    bool has_rough_times, has_low_counts, has_uncertain_levels;
} Listing;

const Function *listing_function(const Listing *listing, guint index);

/* "solver.c:12", or the address where there is no debug information. */
Text part_place_text(const Part *part);

/* "1.50 Gflop" for the unit "flop". */
Text decimal_text(double value, const char *unit);

#endif
