/* Holds signals back with the signal mask, so that no handler or flag is needed. */
#include "base/interrupt.h"

static const int signals[] = {SIGINT, SIGTERM, SIGHUP};

InterruptHold interrupt_hold(void)
{
    InterruptHold hold;
    sigemptyset(&hold.held);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        /* One that nohup ignores would wait like any other. */
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&hold.held, signals[i]);
    }
    sigprocmask(SIG_BLOCK, &hold.held, &hold.before);
    return hold;
}

void interrupt_release(InterruptHold *hold)
{
    sigprocmask(SIG_SETMASK, &hold->before, NULL);
}

bool interrupt_is_waiting(const InterruptHold *hold)
{
    sigset_t waiting;
    sigpending(&waiting);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (sigismember(&hold->held, signals[i]) && sigismember(&waiting, signals[i]))
            return true;
    return false;
}

void interrupt_release_child(void *hold)
{
    sigprocmask(SIG_UNBLOCK, &((InterruptHold *)hold)->held, NULL);
}
