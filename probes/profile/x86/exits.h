/* The ways out of translated code, all of which lead to the dispatcher. */
#ifndef RAFTER_PROBES_PROFILE_X86_EXITS_H
#define RAFTER_PROBES_PROFILE_X86_EXITS_H

#include "probes/profile/x86/emit.h"

typedef enum {
    EXIT_INDIRECT, /* to the scratch's target, which has no landing yet */
    EXIT_ENTER,    /* from native code, to the scratch's target */
    EXIT_BRANCH,   /* to `target`; `code` is the jump's displacement */
    EXIT_LEAVE,    /* to `target`, which must run where it is */
    EXIT_DRAIN,    /* the traced accesses are many; it goes on at `code` */
    EXIT_SYSCALL,  /* before a watched call at `target`, whose copy is at `code` */
} ExitKind;

typedef struct {
    ExitKind kind;
    const void *module; /* that it comes from */
    uint64_t target;
    uint8_t *code;
    uint8_t
        *spawning; /* another copy of the system call, which sends a new process or thread to native code */
} Exit;

/* Writes the way out, and the Exit after it. */
Exit *emit_exit(Code *code, Exit exit);

/* The last step of an indirect branch whose target is in rcx, and whose rcx is in the scratch. It goes to the
 * landing for the target's low bits. */
enum { LANDINGS = 1 << 16 };
void emit_lookup(Code *code);

/* Goes on to `trace` for `target`, and for any other to where `next` points. */
void emit_landing(Code *code, uint64_t target, const uint8_t *trace, const uint64_t *next);

#endif
