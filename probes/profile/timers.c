/* A POSIX timer and a software perf event. */
#include "probes/profile/timers.h"

#include <fcntl.h>
#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

/* Primes, so as not to beat with a program's own period. An interrupt costs a guest up to 35 microseconds,
 * and a real machine a tenth of that, so either period takes about 3% of the time at most. */
enum { COARSE_NANOSECONDS = 900001, GUEST_NANOSECONDS = 997001, REAL_NANOSECONDS = 251003 };

uint64_t timers_period(void)
{
#ifdef __x86_64__
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0, hypervisor = 1U << 31;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx) && !(ecx & hypervisor))
        return REAL_NANOSECONDS;
#endif
    return GUEST_NANOSECONDS;
}

static int start_coarse(pid_t thread)
{
    struct sigevent event = {
        .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK_SIGNAL, ._sigev_un._tid = thread};
    struct itimerspec period = {.it_interval = {0, COARSE_NANOSECONDS}, .it_value = {0, 1}};
    int timer = -1;
    if (syscall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0)
        return -1;
    syscall(SYS_timer_settime, timer, 0, &period, NULL);
    return timer;
}

/* A mapping keeps the event alive, so that it takes none of the program's descriptors. */
static void *start_fine(pid_t thread, uint64_t nanoseconds)
{
    struct perf_event_attr event = {.size = sizeof event,
                                    .type = PERF_TYPE_SOFTWARE,
                                    .config = PERF_COUNT_SW_TASK_CLOCK,
                                    .sample_period = nanoseconds,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1};
    long descriptor = syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC), memory = -1;
    if (descriptor < 0)
        return NULL;
    struct f_owner_ex owner = {F_OWNER_TID, thread};
    if (syscall(SYS_fcntl, descriptor, F_SETSIG, TICK_SIGNAL) == 0 &&
        syscall(SYS_fcntl, descriptor, F_SETOWN_EX, &owner) == 0 &&
        syscall(SYS_fcntl, descriptor, F_SETFL, O_ASYNC) == 0)
        memory = syscall(SYS_mmap, 0L, (size_t)getpagesize(), PROT_READ, MAP_SHARED, descriptor, 0L);
    syscall(SYS_close, descriptor);
    return memory == -1 ? NULL : (void *)memory;
}

Timers timers_start(uint64_t fine_nanoseconds)
{
    pid_t thread = (pid_t)syscall(SYS_gettid);
    return (Timers){start_coarse(thread), start_fine(thread, fine_nanoseconds)};
}

void timers_stop(Timers timers)
{
    if (timers.coarse >= 0)
        syscall(SYS_timer_delete, timers.coarse);
    if (timers.fine)
        system_release(timers.fine, (size_t)getpagesize());
}
