/* The probe's start and end, and its hooks on new threads, forks and unloaded libraries. */
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "probes/profile/clock_reads.h"
#include "probes/profile/counting.h"
#include "probes/profile/sampler.h"

typedef struct {
    void *(*routine)(void *);
    void *argument;
} Start;

static struct {
    int (*create)(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
    int (*close)(void *);
} next;

static char folder[PATH_MAX];
static bool is_counting;
static uint64_t written_at_start;

/* Other libraries' constructors may come first. */
static void find_next(void)
{
    if (next.close)
        return;
    *(void **)&next.create = dlsym(RTLD_NEXT, "pthread_create");
    *(void **)&next.close = dlsym(RTLD_NEXT, "dlclose");
}

/* Locally, so that the program sees nothing of Zydis or PAPI. */
static void *load_beside(const char *library, const char *symbol)
{
    char path[PATH_MAX];
    Dl_info own;
    const char *slash = dladdr(&next, &own) ? strrchr(own.dli_fname, '/') : NULL;
    snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - own.dli_fname) : 0,
             slash ? own.dli_fname : "", library);
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL), *found = handle ? dlsym(handle, symbol) : NULL;
    if (!found)
        records_problem(dlerror());
    return found;
}

/* The kernel adds those of the children that have been waited for to the process's, but not to a thread's. */
static uint64_t written_bytes(void)
{
    char line[128];
    uint64_t bytes = 0;
    FILE *file = fopen("/proc/thread-self/io", "re");
    while (file && fgets(line, sizeof line, file))
        if (strncmp(line, "wchar:", strlen("wchar:")) == 0)
            bytes = strtoull(line + strlen("wchar:"), NULL, 10);
    if (file)
        fclose(file);
    return bytes;
}

static void after_fork(void)
{
    int saved = errno;
    if (!records_header)
        return;
    lock_reset();
    modules_after_fork();
    sampler_abandon();
    if (is_counting)
        counting_after_fork();
    written_at_start = 0;
    clock_reads_start();
    if (records_open(folder))
        sampler_after_fork();
    errno = saved;
    counting_enter();
}

static void start(void)
{
    static bool has_started;
    const char *given = getenv(PROFILE_FOLDER_VARIABLE), *caches = getenv(PROFILE_COUNT_VARIABLE),
               *events = getenv(PROFILE_EVENTS_VARIABLE);
    if (has_started)
        return;
    has_started = true;
    int saved = errno;
    find_next();
    written_at_start = given ? written_bytes() : 0;
    if (given && snprintf(folder, sizeof folder, "%s", given) < (int)sizeof folder && records_open(folder)) {
        SamplerSetup setup = {.events = events ? load_beside(PROFILE_EVENTS, "rafter_events") : NULL};
        setup.event_count = setup.events ? setup.events->choose(events, records_header) : 0;
        setup.is_counting = is_counting = caches && counting_start(caches, load_beside);
        sampler_start(setup);
        clock_reads_start();
        sampler_begin_thread(ADDRESS_PROBE);
        pthread_atfork(NULL, NULL, after_fork);
    }
    errno = saved;
    counting_enter();
}

__attribute__((constructor)) static void on_load(void)
{
    start();
}

__attribute__((destructor)) static void on_exit_of_program(void)
{
    if (!records_are_own())
        return;
    sampler_finish();
    uint64_t written = written_bytes(), own = written_at_start + records_bytes();
    records_header->written_bytes = written > own ? written - own : 0;
    counting_leave();
    clock_reads_record();
    if (is_counting)
        counting_publish();
    counting_enter();
}

static void *run_thread(void *data)
{
    Start begun = *(Start *)data;
    free(data);
    sampler_begin_thread((uint64_t)begun.routine);
    counting_enter();
    return begun.routine(begun.argument);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
EXPORTED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*routine)(void *),
                            void *argument)
{
    start();
    Start *begun = records_are_own() ? malloc(sizeof *begun) : NULL;
    if (!begun)
        return next.create(thread, attributes, routine, argument);
    *begun = (Start){routine, argument};
    int status = next.create(thread, attributes, run_thread, begun);
    if (status != 0)
        free(begun);
    return status;
}

/* Another library may come to lie where this one did. */
EXPORTED int dlclose(void *handle)
{
    find_next();
    int status = next.close(handle), saved = errno;
    if (!records_are_own())
        return status;
    counting_leave();
    Lock lock = lock_take();
    if (modules_forget_unloaded() && is_counting)
        counting_forget_code();
    lock_release(lock);
    errno = saved;
    counting_enter();
    return status;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
