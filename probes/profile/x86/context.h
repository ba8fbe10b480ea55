/* A thread's own memory, at which its gs segment points. Translated code is shared, and finds all else here.
 */
#ifndef RAFTER_PROBES_PROFILE_X86_CONTEXT_H
#define RAFTER_PROBES_PROFILE_X86_CONTEXT_H

#include <sys/types.h>

#include "probes/profile/x86/traced.h"

enum {
    MOST_BLOCKS = 1 << 21,
    /* A program's signal handler may come to run on it. */
    OWN_STACK_BYTES = 1 << 19,
    TRACED_ACCESSES = 512,
    /* For signal handlers that come between the last access and the emptying. */
    SPARE_ACCESSES = 64,
};

/* What translated code holds for a moment. A signal handler's own run saves and restores it. */
typedef struct {
    uint64_t rax, rcx;
    uint64_t target;             /* of an indirect branch, or where to enter */
    uint64_t exit_rax, exit_rsp; /* during a dispatch */
    uint64_t resume;             /* where a dispatch ends */
    uint64_t borrowed;           /* the value of the register that the instrumentation is using */
    uint64_t start;              /* a counting register's value before a loop or a repeat */
    uint64_t mask, indices[8];   /* of a gather */
} Scratch;

typedef enum {
    STATE_NATIVE,     /* the next tick takes it back */
    STATE_TRANSLATED, /* or in a signal handler that the probe does not know, with the scratch still in use */
    STATE_HELD        /* in the probe's own native code, which may take the lock */
} State;

typedef struct {
    Scratch scratch;
    char *stack_top;
    void (*dispatch)(void);
    const uint64_t *landings;
    const uint8_t *watched_calls;
    Traced *next_access, *last_access;

    pid_t thread;
    volatile State state;
    ThreadCaches caches;
    Traced accesses[TRACED_ACCESSES + SPARE_ACCESSES];
    _Alignas(4096) char stack[OWN_STACK_BYTES];
    uint64_t counters[MOST_BLOCKS];
} Context;

#define SLOT(member) ((uint32_t)offsetof(Context, member))

/* NULL in a thread that is not counted. */
extern _Thread_local Context *own_context __attribute__((tls_model("initial-exec")));

/* By the thread's number, from 0 up to the first NULL. */
extern Context *contexts[];

/* Runs the thread's traced accesses through the cache model. */
void context_drain(Context *context);

#endif
