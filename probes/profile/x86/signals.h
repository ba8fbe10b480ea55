/* Stands between the kernel and the program's signal handlers, which then see the program's own addresses,
 * and sees to it that a signal which ends the program finds the records up to date. */
#ifndef RAFTER_PROBES_PROFILE_X86_SIGNALS_H
#define RAFTER_PROBES_PROFILE_X86_SIGNALS_H

#include <signal.h>

#include "probes/profile/samples.h"

typedef struct {
    void (*handler)(int number, siginfo_t *info, void *interrupted);
    uint64_t flags;
    void (*restorer)(void);
    uint64_t mask;
} KernelAction;

/* Takes over the actions that are already set. */
void signals_start(void);

/* rt_sigaction, with its result as the kernel gives it. The program reads back what it has set. */
long signals_set_action(int number, const KernelAction *action, KernelAction *old, size_t mask_bytes);

#endif
