/* The assembly code between translated code and C. */
#include "probes/profile/x86/switch.h"

#include <cpuid.h>

#include "probes/profile/x86/context.h"
#include "probes/profile/x86/exits.h"

/* For the code below. */
bool dispatch_has_xsave;
const Exit dispatch_indirect = {.kind = EXIT_INDIRECT}, dispatch_entering = {.kind = EXIT_ENTER};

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

void switch_start(void)
{
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    dispatch_has_xsave = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && ecx & bit_OSXSAVE;
}
