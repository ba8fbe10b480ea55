/* Decides where a thread goes on, and makes the system calls that concern the translator. */
#include "probes/profile/x86/dispatch.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/counting.h"
#include "probes/profile/x86/context.h"
#include "probes/profile/x86/signals.h"
#include "probes/profile/x86/traces.h"

/* Newer than some C libraries' headers. */
enum { CALL_EXECVEAT = 322, CALL_PKEY_MPROTECT = 329, CALL_CLONE3 = 435, SYSCALL_BYTES = 2 };

uint8_t dispatch_watched_calls[1 << 16];

void dispatch_start(void)
{
    static const int watched[] = {SYS_clone,        CALL_CLONE3,       SYS_fork,       SYS_vfork,
                                  SYS_execve,       CALL_EXECVEAT,     SYS_exit_group, SYS_rt_sigaction,
                                  SYS_rt_sigreturn, SYS_mmap,          SYS_munmap,     SYS_mremap,
                                  SYS_mprotect,     CALL_PKEY_MPROTECT};
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        dispatch_watched_calls[watched[i]] = 1;
}

/* Libraries are unloaded, and MPIs patch the C library's code. The call and the forgetting go together, or
 * another thread could translate the old code between them. */
static long change_memory(long number, const Registers *in)
{
    Lock lock = lock_take();
    long result = syscall(number, in->rdi, in->rsi, in->rdx, in->r10, in->r8, in->r9);
    result = result == -1 ? -errno : result;
    if (modules_forget(in->rdi, in->rsi))
        traces_forget_landings();
    lock_release(lock);
    return result;
}

/* Returns where to go on, or NULL for the original. */
static const uint8_t *before_system_call(const Exit *exit, const Registers *in, uint64_t *rax)
{
    long number = (long)*rax;
    switch (number) {
    case SYS_clone:
    case CALL_CLONE3:
    case SYS_fork:
    case SYS_vfork:
        return exit->spawning;
    case SYS_rt_sigreturn:
        return NULL;
    case SYS_execve:
    case CALL_EXECVEAT:
    case SYS_exit_group:
        counting_publish();
        return exit->code;
    case SYS_rt_sigaction:
        *rax = (uint64_t)signals_set_action((int)in->rdi, (const KernelAction *)in->rsi,
                                            (KernelAction *)in->rdx, in->r10);
        return exit->code + SYSCALL_BYTES;
    case SYS_mmap:
    case SYS_munmap:
    case SYS_mremap:
    case SYS_mprotect:
    case CALL_PKEY_MPROTECT:
        if (number == SYS_mmap && !(in->r10 & MAP_FIXED))
            return exit->code;
        *rax = (uint64_t)change_memory(number, in);
        return exit->code + SYSCALL_BYTES;
    default:
        return exit->code;
    }
}

void dispatch_decide(const Exit *exit, const Registers *registers)
{
    Context *context = own_context;
    int saved = errno;
    uint64_t target =
        exit->kind == EXIT_INDIRECT || exit->kind == EXIT_ENTER ? context->scratch.target : exit->target;
    const uint8_t *code = NULL;
    if (exit->kind == EXIT_DRAIN) {
        context_drain(context);
        code = exit->code;
    } else if (exit->kind == EXIT_SYSCALL) {
        code = before_system_call(exit, registers, &context->scratch.exit_rax);
    } else if (exit->kind != EXIT_LEAVE && target != (uint64_t)dispatch_leave) {
        Lock lock = lock_take();
        code = traces_resolve(exit, target);
        lock_release(lock);
    }
    context->scratch.resume = code ? (uint64_t)code : target;
    context->state = code ? STATE_TRANSLATED : STATE_NATIVE;
    errno = saved;
}
