/* Keeps the ticks' signal for the probe. The program cannot block it, and a handler that it sets gets only
 * the signals that are no ticks. */
#ifndef RAFTER_PROBES_PROFILE_TICK_SIGNAL_H
#define RAFTER_PROBES_PROFILE_TICK_SIGNAL_H

#include <signal.h>

/* It is ignored by default, so a tick that is left over at exec does no harm. */
#define TICK_SIGNAL SIGURG

typedef void TickHandler(int number, siginfo_t *info, void *interrupted);

void tick_signal_take(TickHandler *on_tick);

#endif
