/* Stands in front of the C library's clocks. */
#include "probes/profile/clock_reads.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/select.h>

#include "probes/profile/modules.h"

enum { CALLERS = 61 };

static struct {
    uint64_t address, reads;
} callers[CALLERS];

static _Thread_local bool is_watched __attribute__((tls_model("initial-exec")));

static struct {
    int (*clock_gettime)(clockid_t, struct timespec *);
    int (*gettimeofday)(struct timeval *, void *);
    time_t (*time)(time_t *);
    clock_t (*clock)(void);
} next;

static void count(const void *caller)
{
    if (!next.clock) {
        *(void **)&next.clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
        *(void **)&next.gettimeofday = dlsym(RTLD_NEXT, "gettimeofday");
        *(void **)&next.time = dlsym(RTLD_NEXT, "time");
        *(void **)&next.clock = dlsym(RTLD_NEXT, "clock");
    }
    for (uint64_t address = (uint64_t)caller, tried = 0; is_watched && tried < CALLERS; tried++) {
        size_t slot = (address + tried) % CALLERS;
        if (callers[slot].address && callers[slot].address != address)
            continue;
        callers[slot].address = address;
        callers[slot].reads++;
        return;
    }
}

void clock_reads_start(void)
{
    memset(callers, 0, sizeof callers);
    is_watched = true;
}

void clock_reads_record(void)
{
    Lock lock = lock_take();
    for (size_t slot = 0; slot < CALLERS; slot++) {
        uint64_t address = callers[slot].address;
        ClockRecord *record = address ? modules_add_record(RECORD_CLOCK, sizeof *record,
                                                           mapping_locate(modules_mapping(address), address))
                                      : NULL;
        if (record)
            record->reads = callers[slot].reads;
    }
    lock_release(lock);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
EXPORTED int clock_gettime(clockid_t which, struct timespec *now)
{
    count(__builtin_return_address(0));
    return next.clock_gettime(which, now);
}

/* Its second parameter's type differs between C libraries. */
EXPORTED int time_of_day(struct timeval *now, void *zone) __asm__("gettimeofday");
int time_of_day(struct timeval *now, void *zone)
{
    count(__builtin_return_address(0));
    return next.gettimeofday(now, zone);
}

EXPORTED time_t time(time_t *now)
{
    count(__builtin_return_address(0));
    return next.time(now);
}

EXPORTED clock_t clock(void)
{
    count(__builtin_return_address(0));
    return next.clock();
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
