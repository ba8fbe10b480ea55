/* The suites, and the workers that run them. A suite is one row in suites.c. */
#ifndef RAFTER_SUITES_H
#define RAFTER_SUITES_H

#include "common/options.h"

/* Every worker takes --out, --dry-run and --seconds, and one that serves several suites takes --suite. */
typedef struct {
    const char *name, *summary;
    const Option *options;
    const char *worker;          /* runs as one process per launch; NULL when the suite needs ranks */
    const char *parallel_worker; /* runs as many ranks; NULL when the suite cannot */
    const char *needs;           /* what must be there for make to build them */
} Suite;

/* In the order that they run, ending with a row whose name is NULL. */
extern const Suite suites[];

/* In any letter case; NULL when there is none. */
const Suite *suite_find(const char *name);

#endif
