/* All that the front end knows of a suite. It defines NAME_suite in suites/NAME/, and has a row in suites.c.
 */
#ifndef RAFTER_SUITES_SUITE_H
#define RAFTER_SUITES_SUITE_H

#include "common/options.h"
#include "fit/series.h"
#include "plots/summary.h"

typedef enum { PROFILE_QUICK, PROFILE_DEFAULT, PROFILE_FULL, PROFILE_COUNT } RunProfile;

typedef enum {
    ROLE_SINGLE,   /* one process with all that the node offers */
    ROLE_THREADED, /* ranks that share out their node's CPUs and pin their threads themselves; or one such
                      process */
    ROLE_MESSAGES  /* ranks that should each stay on a core */
} Role;

typedef enum {
    SUITE_BY_DEFAULT = 1 << 0, /* it runs without being named */
    SUITE_EACH_NODE = 1 << 1, /* its fit sees one host at a time, and only the figures of other such suites */
    SUITE_FITS_IMPORTS = 1 << 2, /* its fit also takes the series that an importer marks with its name */
    SUITE_KEEPS_OMP_VARIABLES = 1 << 3, /* its worker gets the user's OMP_*, GOMP_* and KMP_* */
} SuiteFlag;

typedef struct {
    const char *name, *summary;  /* for --suite and rafter list */
    const char *method;          /* a paragraph for the report */
    const Option *options;       /* this suite's alone */
    const char *worker;          /* runs as one process; NULL when the suite needs ranks */
    const char *parallel_worker; /* runs as many ranks; NULL when the suite cannot */
    const char *needs;           /* what must be there for make to build them */
    Role role;
    unsigned flags;
    double seconds[PROFILE_COUNT]; /* a configuration overrides them */
    const KeyTable *keys;
    void (*fit)(Machine *machine, const SeriesList *own); /* the series of this suite's sample file */
    /* Optional, once all suites are fitted and have their ranges: holds the figures against each other and
     * against `own`. */
    void (*audit)(Machine *machine, const SeriesList *own);
    /* Optional: sentences below the headline figures. */
    void (*remark)(const Machine *machine, Table *table);
    /* These add what the machine has data for. `draw` appends Chart pointers. */
    void (*summarize)(Summary *summary);
    void (*draw)(const Machine *machine, GPtrArray *charts);
} Suite;

#endif
