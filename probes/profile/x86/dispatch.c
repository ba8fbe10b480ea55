/* Switches between translated code and C, and decides where a thread goes on. */
#include "probes/profile/x86/dispatch.h"

#include <cpuid.h>
#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/counting.h"
#include "probes/profile/x86/signals.h"
#include "probes/profile/x86/traces.h"

/* Newer than some C libraries' headers. */
enum { CALL_EXECVEAT = 322, CALL_PKEY_MPROTECT = 329, CALL_CLONE3 = 435, SYSCALL_BYTES = 2 };

/* As the code below pushes them. */
typedef struct {
    uint64_t rbp, r11, r10, r9, r8, rdi, rsi, rdx, rcx;
} Registers;

uint8_t dispatch_watched_calls[1 << 16];

/* For the code below. */
bool dispatch_has_xsave;
const Exit dispatch_indirect = {.kind = EXIT_INDIRECT}, dispatch_entering = {.kind = EXIT_ENTER};
void dispatch_decide(const Exit *exit, const Registers *registers);

_Static_assert(SLOT(scratch.rax) == 0 && SLOT(scratch.rcx) == 8 && SLOT(scratch.target) == 16 &&
                   SLOT(scratch.exit_rax) == 24 && SLOT(scratch.exit_rsp) == 32 &&
                   SLOT(scratch.resume) == 40 && SLOT(stack_top) == 136,
               "the offsets in the assembly code");

/* The C library's string functions use any vector register, so all are saved: x87, SSE, AVX and AVX-512. */
__asm__(".pushsection .text\n"
        ".irp name, dispatch_leave, dispatch_enter, dispatch_attach, dispatch_miss, dispatch_exit\n"
        "    .globl \\name; .hidden \\name; .type \\name, @function\n"
        ".endr\n"
        ".set .Lrax, 0; .set .Lrcx, 8; .set .Ltarget, 16; .set .Lexit_rax, 24; .set .Lexit_rsp, 32\n"
        ".set .Lresume, 40; .set .Lstack_top, 136; .set .Lstates, 0xe7\n"
        "dispatch_leave:\n"
        "    ret\n"
        "dispatch_enter:\n"
        "    popq %gs:.Ltarget\n"
        "dispatch_attach:\n"
        "    mov %rax, %gs:.Lexit_rax\n"
        "    lea dispatch_entering(%rip), %rax\n"
        "    jmp dispatch_exit\n"
        "dispatch_miss:\n"
        "    mov %gs:.Lrcx, %rcx\n"
        "    mov %gs:.Lrax, %rax\n"
        "    mov %rax, %gs:.Lexit_rax\n"
        "    lea dispatch_indirect(%rip), %rax\n"
        "dispatch_exit:\n"
        "    mov %rsp, %gs:.Lexit_rsp\n"
        "    mov %gs:.Lstack_top, %rsp\n"
        "    pushfq\n"
        "    cld\n"
        ".irp register, rcx, rdx, rsi, rdi, r8, r9, r10, r11, rbp\n"
        "    push %\\register\n"
        ".endr\n"
        "    mov %rax, %rdi\n"
        "    mov %rsp, %rsi\n"
        "    mov %rsp, %rbp\n"
        "    sub $4096, %rsp\n"
        "    and $-64, %rsp\n"
        "    cmpb $0, dispatch_has_xsave(%rip)\n"
        "    je 1f\n"
        "    xor %edx, %edx\n"
        ".irp header, 512, 520, 528, 536, 544, 552, 560, 568\n"
        "    mov %rdx, \\header(%rsp)\n"
        ".endr\n"
        "    mov $.Lstates, %eax\n"
        "    xsave64 (%rsp)\n"
        "    call dispatch_decide\n"
        "    xor %edx, %edx\n"
        "    mov $.Lstates, %eax\n"
        "    xrstor64 (%rsp)\n"
        "    jmp 2f\n"
        "1:  fxsave64 (%rsp)\n"
        "    call dispatch_decide\n"
        "    fxrstor64 (%rsp)\n"
        "2:  mov %rbp, %rsp\n"
        ".irp register, rbp, r11, r10, r9, r8, rdi, rsi, rdx, rcx\n"
        "    pop %\\register\n"
        ".endr\n"
        "    popfq\n"
        "    mov %gs:.Lexit_rax, %rax\n"
        "    mov %gs:.Lexit_rsp, %rsp\n"
        "    jmp *%gs:.Lresume\n"
        ".popsection");

void dispatch_start(void)
{
    static const int watched[] = {SYS_clone,        CALL_CLONE3,       SYS_fork,       SYS_vfork,
                                  SYS_execve,       CALL_EXECVEAT,     SYS_exit_group, SYS_rt_sigaction,
                                  SYS_rt_sigreturn, SYS_mmap,          SYS_munmap,     SYS_mremap,
                                  SYS_mprotect,     CALL_PKEY_MPROTECT};
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    dispatch_has_xsave = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_OSXSAVE;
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
