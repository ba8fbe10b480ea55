/* The ways to dispatch_decide. It runs on a stack of its own, since the program's may be small. */
#ifndef RAFTER_PROBES_PROFILE_X86_SWITCH_H
#define RAFTER_PROBES_PROFILE_X86_SWITCH_H

#include <stdint.h>

/* As they are pushed. */
typedef struct {
    uint64_t rbp, r11, r10, r9, r8, rdi, rsi, rdx, rcx;
} Registers;

void switch_start(void);

/* Not functions, but places to jump to. */
void dispatch_exit(void);   /* with an Exit in rax, whose own value is the scratch's exit_rax */
void dispatch_miss(void);   /* from the table of landings */
void dispatch_attach(void); /* from native code, to go on at the scratch's target */

/* Functions that return into translated code, and into native code. */
void dispatch_enter(void);
void dispatch_leave(void);

#endif
