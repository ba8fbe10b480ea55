/* Puts off Ctrl-C, SIGTERM and SIGHUP while there is something to tidy up. */
#ifndef RAFTER_INTERRUPT_H
#define RAFTER_INTERRUPT_H

#include <glib.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
    sigset_t held, before;
} InterruptHold;

/* Holds may nest. A signal that came meanwhile takes its usual course when the outermost is released. */
InterruptHold interrupt_hold(void);
void interrupt_release(InterruptHold *hold);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(InterruptHold, interrupt_release)

bool interrupt_is_waiting(const InterruptHold *hold);

/* A GSpawnChildSetupFunc for a child that starts under `hold`, and would otherwise inherit it. */
void interrupt_release_child(void *hold);

#endif
