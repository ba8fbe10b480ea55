/* What a run records besides its figures and could explain them: hardware, software and settings. */
#ifndef RAFTER_ANALYSIS_CIRCUMSTANCES_H
#define RAFTER_ANALYSIS_CIRCUMSTANCES_H

#include "base/json.h"
#include "model/machine.h"

/* Those of one node of a job, or with NULL the run's. */
Facts *circumstances_of(const Machine *run, const char *node);

/* Each key that most of the sets have, with its most common value. */
Facts *circumstances_usual(const GPtrArray *sets);

typedef struct {
    char *key, *before, *after; /* one of the two may be NULL */
} Alteration;

/* An array of Alteration that owns their texts. */
GArray *circumstances_compare(const Facts *before, const Facts *after);

/* "kernel release 6.1 to 6.8, compiler GCC 12 to GCC 13", with `word` for "to". Empty when there is none. */
char *alterations_text(const GArray *alterations, const char *word);

/* Objects of "key" and the two values under these names. */
json_t *alterations_to_json(const GArray *alterations, const char *before, const char *after);

#endif
