/* Where translated code goes when it needs help. */
#ifndef RAFTER_PROBES_PROFILE_X86_DISPATCH_H
#define RAFTER_PROBES_PROFILE_X86_DISPATCH_H

#include "probes/profile/x86/exits.h"
#include "probes/profile/x86/switch.h"

/* Sets the scratch's `resume`. */
void dispatch_decide(const Exit *exit, const Registers *registers);

void dispatch_start(void);

/* True for the system calls that the dispatcher must see, by the low 16 bits of their number. */
extern uint8_t dispatch_watched_calls[1 << 16];

#endif
