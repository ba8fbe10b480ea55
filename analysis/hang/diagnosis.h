/* Merges the stacks of a job that has hung or crashed, and says who waits for whom and who is to blame. */
#ifndef RAFTER_ANALYSIS_HANG_DIAGNOSIS_H
#define RAFTER_ANALYSIS_HANG_DIAGNOSIS_H

#include <stdio.h>

#include "analysis/hang/frames.h"
#include "base/json.h"

#define DIAGNOSIS_FORMAT "rafter-hang"
enum { DIAGNOSIS_VERSION = 1 };

/* Threads with the same stack, or the ranks that gave none. Lists of ranks are sorted arrays of int. */
typedef struct {
    GPtrArray *threads; /* of ThreadStack; empty for the ranks that did not answer */
    NamedStack stack;
    GArray *ranks, *waits_for;
    bool waits_for_any;
    bool has_culprit;
} Group;

typedef enum {
    BLAME_NONE,
    BLAME_ENDED,    /* crashed, aborted or exited */
    BLAME_SILENT,   /* stopped, stuck in the kernel, or on a node that is lost */
    BLAME_OUTSIDE,  /* not in MPI, while others wait */
    BLAME_FINISHED, /* in MPI_Finalize, while others wait */
    BLAME_MISMATCH, /* made another collective call than the rest */
    BLAME_DEADLOCK,
    BLAME_FEWEST, /* with nothing else to go by, the smallest group */
} Blame;

typedef struct {
    const Stacks *stacks;
    bool is_hang;
    GPtrArray *groups; /* those with a culprit first, and then by size */
    Blame blame;
    GArray *culprits;
    GArray *cycle; /* of a deadlock: each rank waits for the next, and the last for the first */
    const char *odd_call, *usual_call; /* of a mismatch */
    Namer *namer;
} Diagnosis;

/* It refers to `stacks`. In a hang a rank without a stack did not answer; in a crash none was asked. */
Diagnosis *diagnosis_new(const Stacks *stacks, bool is_hang);
void diagnosis_free(Diagnosis *diagnosis);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnosis, diagnosis_free)

/* Whether any thread is in MPI. */
bool diagnosis_has_waiting(const Diagnosis *diagnosis);

json_t *diagnosis_json(const Diagnosis *diagnosis);
void diagnosis_print(const Diagnosis *diagnosis, FILE *out);

/* The verdict and the main groups' innermost frames, for an error message. */
char *diagnosis_line(const Diagnosis *diagnosis);

#endif
