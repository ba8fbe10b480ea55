/* The list of suites, and what they make of a machine together. */
#ifndef RAFTER_SUITES_SUITES_H
#define RAFTER_SUITES_SUITES_H

#include "suites/suite.h"

/* In the order in which they run and are fitted, ending with NULL. */
extern const Suite *const suites[];

/* In any letter case; NULL when there is none. */
const Suite *suite_find(const char *name);

/* The suites' keys, and last, under the name "import", those that only other tools give. */
Vocabulary suites_vocabulary;

/* Every suite's tables; and the headline figures with what needs attention. */
Summary *summary_of(const Machine *machine);
Summary *headline_of(const Machine *machine);

/* The headline figures on one screen, or every table where a machine has none of them. */
void suites_print_summary(const Machine *machine, FILE *out);

/* An array of Chart pointers that owns them. */
GPtrArray *charts_of(const Machine *machine);

#endif
