/* What a diagnosis holds. */
#ifndef RAFTER_ANALYSIS_HANG_FINDINGS_H
#define RAFTER_ANALYSIS_HANG_FINDINGS_H

#include "analysis/hang/frames.h"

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

/* Whether any thread is in MPI. */
static inline bool diagnosis_has_waiting(const Diagnosis *diagnosis)
{
    for (guint i = 0; i < diagnosis->groups->len; i++)
        if (((const Group *)diagnosis->groups->pdata[i])->stack.call)
            return true;
    return false;
}

#endif
