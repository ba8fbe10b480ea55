/* Preloaded, it makes a process's monotonic clock gain 1%. */
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *now)
{
    int result = (int)syscall(SYS_clock_gettime, clock, now);
    long nanoseconds = now->tv_sec * 1000000000 + now->tv_nsec;
    nanoseconds += nanoseconds / 100;
    if (clock == CLOCK_MONOTONIC)
        *now = (struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000};
    return result;
}
