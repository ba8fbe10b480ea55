/* Sets the translator up for the process and for each thread. */
#include "probes/profile/counting.h"

#include <asm/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/sampler.h"
#include "probes/profile/x86/cache_model.h"
#include "probes/profile/x86/context.h"
#include "probes/profile/x86/dispatch.h"
#include "probes/profile/x86/signals.h"
#include "probes/profile/x86/switch.h"
#include "probes/profile/x86/traces.h"

_Thread_local Context *own_context;
Context *contexts[MOST_THREADS + 1];

bool counting_start(const char *caches, Loader *load)
{
    Translator translator = {NULL, false};
    *(void **)&translator.decode = load(PROFILE_DECODER, "rafter_decode");
    if (!translator.decode)
        return false;
    translator.has_cache_model = cache_model_start(caches);
    if (!blocks_start() || !traces_start(translator, (uint64_t)dispatch_miss)) {
        records_problem("there was no memory for counting; see ulimit -v");
        return false;
    }
    switch_start();
    dispatch_start();
    signals_start();
    return true;
}

static Context *new_context(void)
{
    Context *context = system_reserve(sizeof *context);
    if (!context || !cache_model_add_thread(&context->caches))
        return NULL;
    context->stack_top = context->stack + sizeof context->stack - 64;
    context->dispatch = dispatch_exit;
    context->landings = traces_landings();
    context->watched_calls = dispatch_watched_calls;
    context->next_access = context->accesses;
    context->last_access = context->accesses + TRACED_ACCESSES;
    return context;
}

/* Threads may begin out of order, and the list must have no gap. */
void counting_begin_thread(uint32_t number)
{
    Lock lock = lock_take();
    for (uint32_t i = 0; i <= number && (contexts[i] || (contexts[i] = new_context()));)
        i++;
    Context *context = contexts[number];
    lock_release(lock);
    if (!context || syscall(SYS_arch_prctl, ARCH_SET_GS, context) != 0) {
        records_problem("there was no memory for counting in some threads; see ulimit -v");
        return;
    }
    context->thread = (pid_t)syscall(SYS_gettid);
    context->state = STATE_HELD;
    own_context = context;
}

void counting_end_thread(void)
{
    Context *context = own_context;
    counting_leave();
    own_context = NULL;
    if (context)
        context_drain(context);
}

void counting_enter(void)
{
    Context *context = own_context;
    if (context && context->state != STATE_TRANSLATED)
        dispatch_enter();
}

void counting_leave(void)
{
    dispatch_leave();
    if (own_context)
        own_context->state = STATE_HELD;
}

/* Emptying comes first, since a signal handler may jump out of the model. */
void context_drain(Context *context)
{
    size_t count = (size_t)(context->next_access - context->accesses);
    context->next_access = context->accesses;
    cache_model_run(&context->caches, context->accesses, count);
}

void counting_publish(void)
{
    counting_leave();
    Lock lock = lock_take();
    for (Context **context = contexts; *context; context++)
        context_drain(*context);
    blocks_publish();
    lock_release(lock);
}

void counting_forget_code(void)
{
    traces_forget_landings();
}

void counting_after_fork(void)
{
    own_context = NULL;
    blocks_after_fork();
    for (Context **context = contexts; *context; context++) {
        system_clear((*context)->counters, sizeof(*context)->counters);
        (*context)->next_access = (*context)->accesses;
    }
}
