/* The levels of a CPU's memory, and when threads count as saturating one. */
#ifndef RAFTER_MODEL_HIERARCHY_H
#define RAFTER_MODEL_HIERARCHY_H

#include <stdbool.h>

enum { MOST_CACHE_LEVELS = 4 };

/* The names that the levels have in keys, innermost first. */
extern const char *const cpu_level_names[MOST_CACHE_LEVELS + 1];

/* Saturation is the fewest threads that reach this part of the highest rate. */
#define SATURATED 0.9

/* Whether so many of all threads are no sign of saturation. */
bool hierarchy_still_rises(double threads, double all);

#endif
