/* Turns a thread's addresses into the stack that a user wants to see. */
#ifndef RAFTER_ANALYSIS_HANG_FRAMES_H
#define RAFTER_ANALYSIS_HANG_FRAMES_H

#include "analysis/hang/stacks.h"

/* Remembers each address that it has named, and owns the texts. */
typedef struct Namer Namer;

Namer *namer_new(void);
void namer_free(Namer *namer);

typedef struct {
    GPtrArray
        *lines; /* from the innermost: "MPI_Recv", "exchange at halo.c:42", "app+0x11f3"; the caller's */
    const char *call; /* the MPI call that it is in, or NULL */
} NamedStack;

/* A thread that is alive gets the same lines wherever it happens to be within MPI, or within its innermost
 * function. One that has crashed keeps all its frames. */
NamedStack namer_name(Namer *namer, const ThreadStack *thread);

#endif
