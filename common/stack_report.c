/* Takes and writes the calling thread's stack. The state is global, because signal handlers reach no other.
 */
#include "common/stack_report.h"

#include <errno.h>
#include <execinfo.h>
#include <limits.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>
#include <unistd.h>

#include "common/records.h"

enum { MOST_FRAMES = 128, MOST_PIECE_BYTES = 256, SPARE_STACK_BYTES = 1 << 17 };

const char *const stack_causes[] = {"asked", "signal", "abort", "exit", NULL};

static char program[PATH_MAX];
static struct sigaction earlier[NSIG];
static void (*report_crash)(int signal, const void *context);

uintptr_t stack_interrupted_at(const void *context)
{
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    return (uintptr_t)registers->gregs[REG_RIP];
#elif defined(__aarch64__)
    return registers->pc;
#elif defined(__powerpc64__)
    return registers->gp_regs[32];
#else
    (void)registers;
    return 0;
#endif
}

/* Directly after a call, before the function has done anything. */
static void *caller_of(const void *context)
{
    const mcontext_t *registers = &((const ucontext_t *)context)->uc_mcontext;
#if defined(__x86_64__)
    return *(void **)registers->gregs[REG_RSP];
#elif defined(__aarch64__)
    return (void *)registers->regs[30];
#else
    (void)registers;
    return NULL;
#endif
}

static int find_module(struct dl_phdr_info *module, size_t bytes, void *data)
{
    CodePlace *place = data;
    uintptr_t own = place->address - module->dlpi_addr;
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum; part++)
        if (part->p_type == PT_LOAD && own - part->p_vaddr < part->p_memsz) {
            *place = (CodePlace){*module->dlpi_name ? module->dlpi_name : program, own};
            return 1;
        }
    return 0;
}

CodePlace stack_locate(uintptr_t address)
{
    CodePlace place = {"", address};
    dl_iterate_phdr(find_module, &place);
    return place;
}

static void write_out(StackReport *report)
{
    for (size_t done = 0; done < report->used;) {
        ssize_t count = write(report->file, report->text + done, report->used - done);
        if (count <= 0 && errno != EINTR)
            break;
        done += count > 0 ? (size_t)count : 0;
    }
    report->used = 0;
}

void stack_report_add(StackReport *report, const char *format, ...)
{
    if (report->used > sizeof report->text - MOST_PIECE_BYTES)
        write_out(report);
    va_list values;
    va_start(values, format);
    vsnprintf(report->text + report->used, MOST_PIECE_BYTES, format, values);
    va_end(values);
    report->used += strlen(report->text + report->used);
}

/* A path need not be UTF-8, so each byte beyond ASCII is written as the character of its number. */
static void add_text(StackReport *report, const char *text)
{
    stack_report_add(report, "\"");
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++)
        if (*byte < ' ' || *byte > '~' || *byte == '"' || *byte == '\\')
            stack_report_add(report, "\\u%04x", *byte);
        else
            stack_report_add(report, "%c", *byte);
    stack_report_add(report, "\"");
}

static void add_frames(StackReport *report, const void *context)
{
    void *frames[MOST_FRAMES];
    int count = backtrace(frames, MOST_FRAMES), first = 0;
    uintptr_t interrupted = context ? stack_interrupted_at(context) : 0;
    for (int i = count - 1; i >= 0; i--)
        first = (uintptr_t)frames[i] == interrupted ? i : first;
    /* The unwinder stops at the handler when the program has called a null pointer. */
    if (context && first == 0) {
        frames[0] = (void *)interrupted;
        frames[1] = interrupted ? NULL : caller_of(context);
        count = frames[1] ? 2 : 1;
    }
    const char *module = NULL;
    stack_report_add(report, ",\"frames\":[");
    for (int i = first; i < count; i++) {
        /* A return address may belong to the next line, or to the next function. */
        CodePlace place = stack_locate((uintptr_t)frames[i] - (context && i == first ? 0 : 1));
        stack_report_add(report, "%s", i > first ? "," : "");
        if (place.module != module) {
            add_text(report, module = place.module);
            stack_report_add(report, ",");
        }
        stack_report_add(report, "%lld", (long long)place.address);
    }
    stack_report_add(report, "]");
}

void stack_report_begin(StackReport *report, int file, StackOrigin origin, const void *context)
{
    char host[HOST_NAME_BYTES] = "";
    gethostname(host, sizeof host - 1);
    report->file = file;
    report->used = 0;
    stack_report_add(
        report,
        STACK_LINE_START ",\"version\":%d,\"rank\":%d,\"ranks\":%d,\"thread\":%u,\"cause\":\"%s\","
                         "\"code\":%d,\"host\":",
        STACK_VERSION, origin.rank, origin.ranks, origin.thread, stack_causes[origin.cause], origin.code);
    add_text(report, host);
    add_frames(report, context);
}

void stack_report_end(StackReport *report)
{
    stack_report_add(report, "}\n");
    write_out(report);
}

static void on_crash(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    report_crash(number, context);
    sigaction(number, &earlier[number], NULL);
    /* A fault comes again when the handler returns. A signal that was sent does not. */
    if (info->si_code <= 0)
        raise(number);
    errno = saved;
}

void stack_catch_crashes(void (*report)(int signal, const void *context))
{
    static char spare[SPARE_STACK_BYTES];
    /* The first call loads the unwinder, which a handler must not do. */
    void *frame = NULL;
    backtrace(&frame, 1);
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        program[0] = '\0';
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_flags & SS_DISABLE)
        sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    report_crash = report;
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK}, before;
    for (const int *number = (const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, 0}; *number; number++)
        if (sigaction(*number, &action, &before) == 0 && before.sa_sigaction != on_crash)
            earlier[*number] = before;
}
