/* What a profile says to change, and what that could bring. */
#ifndef RAFTER_ANALYSIS_PROFILE_SUMMARY_ADVICE_H
#define RAFTER_ANALYSIS_PROFILE_SUMMARY_ADVICE_H

#include "analysis/profile/listing.h"
#include "plots/table.h"

Table *summary_advice(const Listing *listing);
Table *summary_whole_gain(const Listing *listing);

#endif
