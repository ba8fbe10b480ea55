/* Counted flops and bytes, and modelled misses. */
#ifndef RAFTER_ANALYSIS_PROFILE_WORK_H
#define RAFTER_ANALYSIS_PROFILE_WORK_H

#include <stdbool.h>

#include "common/profile_records.h"
#include "model/mix.h"

typedef struct {
    double of[WEIGHTS];
    double misses[PROFILE_MOST_CACHES][MISS_KINDS]; /* in bytes */
} Work;

typedef enum { LEVEL_L1, LEVEL_L2, LEVEL_L3, LEVEL_DRAM, LEVELS } Level;

extern const char *const level_names[LEVELS], *const precision_names[PRECISIONS], *const width_names[WIDTHS];

void work_add(Work *sum, const Work *part);

/* A string instruction may have left its bytes, and the few instructions around it no record. */
bool work_is_empty(const Work *work);

double work_flops(const Work *work);
double work_flops_in_precision(const Work *work, Precision precision);
double work_flops_in_width(const Work *work, Width width);

/* Those with the most flops. */
Precision work_precision(const Work *work);
Width work_width(const Work *work);

/* L1 always has bytes, and the others where the cache before them was modelled. */
bool level_has_bytes(Level level, int caches);

/* What such a level has to serve. */
Mix work_mix(const Work *work, Level level, int caches);
double work_bytes(const Work *work, Level level, int caches);

/* The data's size is within a factor of 2 of the cache before the level, so real bytes may be far from these.
 */
bool work_is_uncertain(const Work *work, Level level, int caches);

#endif
