/* What happens to a thread in translated code at a signal of the program's, and at a tick. */
#include "probes/profile/x86/signals.h"

#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/counting.h"
#include "probes/profile/tick_signal.h"
#include "probes/profile/x86/blocks.h"
#include "probes/profile/x86/context.h"
#include "probes/profile/x86/switch.h"
#include "probes/profile/x86/zones.h"

enum { SIGNALS = 65, HAS_RESTORER = 0x04000000, PUBLISH_NANOSECONDS = 100000000, PUBLISH_RARITY = 200 };

static Mapping own_code;
static KernelAction actions[SIGNALS];
static void (*restorer)(void);

static greg_t *register_of(ucontext_t *interrupted, unsigned number)
{
    static const int places[] = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI,
                                 REG_R8,  REG_R9,  REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15};
    return &interrupted->uc_mcontext.gregs[places[number]];
}

static uint64_t original_address(Mark mark)
{
    return blocks[mark.block].start + mark.within;
}

/* A loop that a register counts may never reach its end, so what it has done so far is added. */
static void count_turns_so_far(Context *context, Mark mark, ucontext_t *interrupted)
{
    Register stepped = blocks[mark.block].stepped;
    if (stepped == NO_REGISTER)
        return;
    uint64_t now =
        mark.borrowed == stepped ? context->scratch.borrowed : (uint64_t)*register_of(interrupted, stepped);
    context->counters[mark.block] += now - context->scratch.start;
    context->scratch.start = now;
}

static bool is_on_stack(ucontext_t *interrupted, const void *stack, size_t bytes)
{
    return (uint64_t)*register_of(interrupted, RSP) - (uint64_t)stack < bytes;
}

/* The dispatcher cannot be entered twice, and a handler on the signal stack may have interrupted it. */
static bool may_dispatch(const Context *context, ucontext_t *interrupted)
{
    return !is_on_stack(interrupted, context->stack, sizeof context->stack) &&
           !is_on_stack(interrupted, interrupted->uc_stack.ss_sp, interrupted->uc_stack.ss_size);
}

static void attach_on_return(Context *context, ucontext_t *interrupted)
{
    greg_t *address = &interrupted->uc_mcontext.gregs[REG_RIP];
    context->scratch.target = (uint64_t)*address;
    context->state = STATE_TRANSLATED;
    *address = (greg_t)dispatch_attach;
}

/* For SIGKILL, after which nothing can be done. It takes a small share of the time, however much there is. */
static void publish_if_due(void)
{
    static _Atomic uint64_t due;
    uint64_t now = system_nanoseconds(CLOCK_MONOTONIC), was_due = due;
    if (now < was_due || !__atomic_compare_exchange_n((uint64_t *)&due, &was_due, now + PUBLISH_NANOSECONDS,
                                                      false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        return;
    Lock lock = lock_take();
    uint64_t start = system_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    blocks_publish();
    due += PUBLISH_RARITY * (system_nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start);
    lock_release(lock);
}

Sighting counting_tick(ucontext_t *interrupted)
{
    Context *context = own_context;
    uint64_t address = (uint64_t)interrupted->uc_mcontext.gregs[REG_RIP];
    if (!context)
        return (Sighting){address, false};
    Position position = zones_locate(address);
    if (position.mark.is_exact)
        count_turns_so_far(context, position.mark, interrupted);
    publish_if_due();
    if (position.is_hot)
        return (Sighting){original_address(position.mark), true};
    if (position.is_translated || context->state == STATE_HELD ||
        (address >= own_code.start && address < own_code.end) ||
        is_on_stack(interrupted, context->stack, sizeof context->stack))
        return (Sighting){ADDRESS_PROBE, true};
    if (context->state == STATE_NATIVE && may_dispatch(context, interrupted))
        attach_on_return(context, interrupted);
    return (Sighting){address, false};
}

static void die_of(int number)
{
    KernelAction fatal = {NULL, 0, NULL, 0};
    if (records_are_own())
        counting_publish();
    syscall(SYS_rt_sigaction, number, &fatal, NULL, sizeof fatal.mask);
    syscall(SYS_tgkill, getpid(), syscall(SYS_gettid), number);
}

static void show_original(Context *context, Mark mark, siginfo_t *info, ucontext_t *interrupted)
{
    greg_t *address = &interrupted->uc_mcontext.gregs[REG_RIP];
    count_turns_so_far(context, mark, interrupted);
    if ((info->si_signo == SIGILL || info->si_signo == SIGFPE) && info->si_addr == (void *)*address)
        info->si_addr = (void *)original_address(mark);
    *address = (greg_t)original_address(mark);
    if (mark.borrowed != NO_REGISTER)
        *register_of(interrupted, mark.borrowed) = (greg_t)context->scratch.borrowed;
}

/* The handler may have changed registers, or sent the thread elsewhere. */
static void resume_translation(Context *context, Mark mark, greg_t translated, ucontext_t *interrupted)
{
    greg_t *address = &interrupted->uc_mcontext.gregs[REG_RIP];
    if ((uint64_t)*address != original_address(mark)) {
        attach_on_return(context, interrupted);
        return;
    }
    *address = translated;
    if (mark.borrowed != NO_REGISTER)
        context->scratch.borrowed = (uint64_t)*register_of(interrupted, mark.borrowed);
    if (blocks[mark.block].stepped != NO_REGISTER)
        context->scratch.start = (uint64_t)*register_of(interrupted, blocks[mark.block].stepped);
}

static void run_action(int number, siginfo_t *info, void *interrupted)
{
    void (*handler)(int, siginfo_t *, void *) = actions[number].handler;
    if (handler)
        handler(number, info, interrupted);
    else
        die_of(number);
}

static void run_translated(int number, siginfo_t *info, ucontext_t *interrupted, State state)
{
    Context *context = own_context;
    greg_t translated = interrupted->uc_mcontext.gregs[REG_RIP];
    Mark mark = zones_locate((uint64_t)translated).mark;
    if (mark.is_exact)
        show_original(context, mark, info, interrupted);
    bool is_fatal = !actions[number].handler;
    Scratch saved = context->scratch;
    context->state = is_fatal ? STATE_HELD : STATE_NATIVE;
    if (!is_fatal && may_dispatch(context, interrupted))
        counting_enter();
    run_action(number, info, interrupted);
    counting_leave();
    /* The handler may have forked, and the child may have another context. */
    if (!(context = own_context))
        return;
    context->scratch = saved;
    context->state = state;
    if (mark.is_exact && !is_fatal)
        resume_translation(context, mark, translated, interrupted);
}

static void on_signal(int number, siginfo_t *info, void *interrupted)
{
    Context *context = own_context;
    /* A program that chains handlers may pass no arguments on. */
    if (!context || !info || !interrupted) {
        run_action(number, info, interrupted);
        return;
    }
    State state = context->state;
    context->state = STATE_HELD;
    /* A child of vfork shares its parent's context. */
    if (context->thread == syscall(SYS_gettid)) {
        run_translated(number, info, interrupted, state);
        return;
    }
    run_action(number, info, interrupted);
    context->state = state;
}

static bool ends_by_default(int number)
{
    static const int others[] = {SIGCHLD, SIGCONT, SIGURG,  SIGWINCH, SIGSTOP,
                                 SIGTSTP, SIGTTIN, SIGTTOU, SIGKILL};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (number == others[i])
            return false;
    return number <= SIGSYS;
}

static KernelAction stand_in_for(int number, KernelAction action)
{
    bool is_ignored = (uint64_t)action.handler == (uint64_t)SIG_IGN;
    if (number == TICK_SIGNAL || is_ignored || (!action.handler && !ends_by_default(number)))
        return action;
    if (!action.handler)
        return (KernelAction){on_signal, SA_SIGINFO | SA_ONSTACK | HAS_RESTORER, restorer, UINT64_MAX};
    action.handler = on_signal;
    action.flags |= SA_SIGINFO;
    return action;
}

long signals_set_action(int number, const KernelAction *action, KernelAction *old, size_t mask_bytes)
{
    if (number <= 0 || number >= SIGNALS)
        return -EINVAL;
    Lock lock = lock_take();
    KernelAction before = actions[number], given = action ? *action : before,
                 set = stand_in_for(number, given), was;
    /* Only the handlers that are called through the table replace one there, since a signal may be under way.
     */
    if (action && set.handler == on_signal && given.handler != on_signal)
        actions[number] = given;
    long result = syscall(SYS_rt_sigaction, number, action ? &set : NULL, &was, mask_bytes) == 0 ? 0 : -errno;
    if (result != 0)
        actions[number] = before;
    else if (old)
        *old = was.handler == on_signal ? before : was;
    lock_release(lock);
    return result;
}

void signals_start(void)
{
    Lock lock = lock_take();
    own_code = modules_mapping((uint64_t)on_signal);
    lock_release(lock);
    /* The C library's way back from a handler, which it adds to every action that it sets. */
    struct sigaction usual;
    KernelAction action = {NULL, 0, NULL, 0};
    sigaction(SIGWINCH, NULL, &usual);
    sigaction(SIGWINCH, &usual, NULL);
    signals_set_action(SIGWINCH, NULL, &action, sizeof action.mask);
    restorer = action.restorer;
    for (int number = 1; number < SIGNALS; number++)
        if (signals_set_action(number, NULL, &action, sizeof action.mask) == 0 &&
            stand_in_for(number, action).handler == on_signal)
            signals_set_action(number, &action, NULL, sizeof action.mask);
}
