/* Checks a flag's value with the rules and messages of the workers' options. */
#ifndef RAFTER_FLAG_H
#define RAFTER_FLAG_H

#include "base/error.h"
#include "common/options.h"

enum { MOST_RANKS = 10000000 };

/* `target` has the option's type. A NULL text leaves it as it is. */
bool flag_read(const Option *option, const char *text, void *target, GError **error);

/* A whole number from 1 to `most`. */
bool flag_read_count(const char *name, const char *text, int most, int *count, GError **error);

#endif
