/* What a change to a program brought, function by function. */
#ifndef RAFTER_ANALYSIS_PROFILE_CHANGES_H
#define RAFTER_ANALYSIS_PROFILE_CHANGES_H

#include "formats/points/profile_file.h"
#include "plots/table.h"

/* The sums over a function and its compiler's copies. All is NAN for one that the profile lacks. */
typedef struct {
    double seconds, share, flops, dram_bytes;
    double attainable_gain; /* of the longest of them, as is `bound_by` */
    const char *bound_by;
} Side;

typedef struct {
    char *name;
    Side a, b;
    double ratio; /* a's seconds over b's */
} FunctionChange;

/* Those with 1% of the time in either profile whose names match one of the patterns, if there are any. The
 * largest difference comes first. The array refers to the profiles. */
GArray *changes_between(const StoredProfile *a, const StoredProfile *b, char *const *patterns);

Table *changes_table(const GArray *changes, const StoredProfile *a, const StoredProfile *b);
json_t *changes_json(const GArray *changes, const StoredProfile *a, const StoredProfile *b);

#endif
