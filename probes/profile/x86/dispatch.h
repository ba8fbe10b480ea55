/* Where translated code goes when it needs help. It runs on a stack of its own, since the program's may be
 * small.
 */
#ifndef RAFTER_PROBES_PROFILE_X86_DISPATCH_H
#define RAFTER_PROBES_PROFILE_X86_DISPATCH_H

#include "probes/profile/x86/context.h"

/* Not functions, but places to jump to. */
void dispatch_exit(void);   /* with an Exit in rax, whose own value is the scratch's exit_rax */
void dispatch_miss(void);   /* from the table of landings */
void dispatch_attach(void); /* from native code, to go on at the scratch's target */

/* Functions that return into translated code, and into native code. */
void dispatch_enter(void);
void dispatch_leave(void);

void dispatch_start(void);

/* True for the system calls that the dispatcher must see, by the low 16 bits of their number. */
extern uint8_t dispatch_watched_calls[1 << 16];

#endif
