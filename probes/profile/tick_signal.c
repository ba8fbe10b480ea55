/* Stands in front of the C library's functions that set masks and actions. */
#include "probes/profile/tick_signal.h"

#include <dlfcn.h>

#include "probes/profile/system.h"

typedef int MaskFunction(int how, const sigset_t *set, sigset_t *old);
typedef sighandler_t SignalFunction(int number, sighandler_t handler);

static struct {
    int (*action)(int, const struct sigaction *, struct sigaction *);
    int (*stack)(const stack_t *, stack_t *);
    SignalFunction *bsd_signal, *iso_signal;
    MaskFunction *thread_mask, *process_mask;
} next;

static TickHandler *tick_handler;
static struct sigaction programs_action;

/* Other libraries' constructors may come first, and a signal handler must not be the one to ask the loader.
 */
__attribute__((constructor)) static void find_next(void)
{
    if (next.process_mask)
        return;
    *(void **)&next.action = dlsym(RTLD_NEXT, "sigaction");
    *(void **)&next.stack = dlsym(RTLD_NEXT, "sigaltstack");
    *(void **)&next.bsd_signal = dlsym(RTLD_NEXT, "signal");
    *(void **)&next.iso_signal = dlsym(RTLD_NEXT, "__sysv_signal");
    *(void **)&next.thread_mask = dlsym(RTLD_NEXT, "pthread_sigmask");
    *(void **)&next.process_mask = dlsym(RTLD_NEXT, "sigprocmask");
}

static void on_signal(int number, siginfo_t *info, void *interrupted)
{
    if (info->si_code == SI_TIMER || info->si_code == POLL_IN)
        tick_handler(number, info, interrupted);
    else if (programs_action.sa_handler == SIG_DFL || programs_action.sa_handler == SIG_IGN)
        return;
    else if (programs_action.sa_flags & SA_SIGINFO)
        programs_action.sa_sigaction(number, info, interrupted);
    else
        programs_action.sa_handler(number);
}

static void set_action(int stack_flag, struct sigaction *old)
{
    struct sigaction action = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART | stack_flag};
    sigfillset(&action.sa_mask);
    next.action(TICK_SIGNAL, &action, old);
}

/* Runtimes with small stacks for their own threads count on signals going to the signal stack. */
void tick_signal_take(TickHandler *on_tick)
{
    find_next();
    tick_handler = on_tick;
    set_action(SA_ONSTACK, &programs_action);
}

static int mask_all_but_the_tick(MaskFunction *const *function, int how, const sigset_t *set, sigset_t *old)
{
    find_next();
    if (!set || how == SIG_UNBLOCK || !tick_handler)
        return (*function)(how, set, old);
    sigset_t without = *set;
    sigdelset(&without, TICK_SIGNAL);
    return (*function)(how, &without, old);
}

static sighandler_t set_handler(SignalFunction *const *function, int number, sighandler_t handler)
{
    find_next();
    if (number != TICK_SIGNAL || !tick_handler)
        return (*function)(number, handler);
    sighandler_t old = programs_action.sa_handler;
    programs_action = (struct sigaction){.sa_handler = handler};
    return old;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
EXPORTED int pthread_sigmask(int how, const sigset_t *set, sigset_t *old)
{
    return mask_all_but_the_tick(&next.thread_mask, how, set, old);
}

EXPORTED int sigprocmask(int how, const sigset_t *set, sigset_t *old)
{
    return mask_all_but_the_tick(&next.process_mask, how, set, old);
}

EXPORTED int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    find_next();
    if (number != TICK_SIGNAL || !tick_handler)
        return next.action(number, action, old);
    struct sigaction before = programs_action;
    programs_action = action ? *action : before;
    if (old)
        *old = before;
    return 0;
}

/* The sizes that old headers suggest cannot hold today's registers and a tick. */
EXPORTED int sigaltstack(const stack_t *stack, stack_t *old)
{
    enum { LEAST_BYTES = 16384 };
    find_next();
    if (tick_handler && stack && !(stack->ss_flags & SS_DISABLE) && stack->ss_size < LEAST_BYTES)
        set_action(0, NULL);
    return next.stack(stack, old);
}

EXPORTED sighandler_t signal(int number, sighandler_t handler)
{
    return set_handler(&next.bsd_signal, number, handler);
}

/* What signal is called in a program that was compiled as strict ISO C. */
EXPORTED sighandler_t __sysv_signal(int number, sighandler_t handler)
{
    return set_handler(&next.iso_signal, number, handler);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
