/* Clocks, memory and the lock. */
#include "probes/profile/system.h"

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local volatile int depth __attribute__((tls_model("initial-exec")));

uint64_t system_nanoseconds(clockid_t clock)
{
    struct timespec time = {0, 0};
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

void *system_reserve_at(uint64_t hint, size_t bytes, int protection)
{
    long memory =
        syscall(SYS_mmap, hint, bytes, protection, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0L);
    if (memory == -1)
        return NULL;
    /* The tables are sparse, and huge pages would fill them. */
    syscall(SYS_madvise, memory, bytes, MADV_NOHUGEPAGE);
    return (void *)memory;
}

void *system_reserve(size_t bytes)
{
    return system_reserve_at(0, bytes, PROT_READ | PROT_WRITE);
}

void system_release(void *memory, size_t bytes)
{
    syscall(SYS_munmap, memory, bytes);
}

void system_clear(void *memory, size_t bytes)
{
    syscall(SYS_madvise, memory, bytes, MADV_DONTNEED);
}

Lock lock_take(void)
{
    Lock lock = {0};
    uint64_t all = UINT64_MAX;
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &all, &lock.mask, sizeof all);
    depth++;
    pthread_mutex_lock(&mutex);
    return lock;
}

void lock_release(Lock lock)
{
    pthread_mutex_unlock(&mutex);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, &lock.mask, NULL, sizeof lock.mask);
    depth--;
}

bool lock_is_own(void)
{
    return depth > 0;
}

void lock_reset(void)
{
    pthread_mutex_init(&mutex, NULL);
}
