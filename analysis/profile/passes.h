/* How far the counts can be trusted: what escaped counting, and whether both passes did the same work. */
#ifndef RAFTER_ANALYSIS_PROFILE_PASSES_H
#define RAFTER_ANALYSIS_PROFILE_PASSES_H

#include "analysis/profile/profile.h"

/* Sets each function's counted share and the flags on differing passes, and adds the notes. `hertz` may be
 * NAN. */
void passes_check(Profile *profile, double hertz);

#endif
