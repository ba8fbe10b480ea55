/* Uses and misuses of the region library, chosen by name. The clock is scripted, so that times are exact. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "probes/region/rafter_region.h"

enum { THREADS = 4, CALLS = 1000 };

static _Thread_local time_t seconds;

/* The linker sends the library's clock_gettime here. */
int __wrap_clock_gettime(clockid_t clock, struct timespec *time);
int __wrap_clock_gettime(clockid_t clock, struct timespec *time)
{
    *time = (struct timespec){.tv_sec = seconds};
    return 0;
}

static void mark(const char *name, double flops, double bytes, int duration)
{
    rafter_region_begin(name);
    seconds += duration;
    rafter_region_end(name, flops, bytes);
}

static void nesting(void)
{
    rafter_region_begin("outer");
    mark("inner", 10, 20, 2);
    mark("outer", 1, 2, 3);
    seconds += 4;
    rafter_region_end("outer", 100, 200);
    seconds += 50;
    mark("inner", 10, 20, 5);
}

static void *work(void *barrier)
{
    for (int i = 0; i < CALLS; i++)
        mark("shared", 2, 16, 1);
    pthread_barrier_wait(barrier);
    return NULL;
}

static void run_team(unsigned count)
{
    pthread_t team[THREADS];
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, NULL, count);
    for (unsigned i = 0; i < count; i++)
        pthread_create(&team[i], NULL, work, &barrier);
    for (unsigned i = 0; i < count; i++)
        pthread_join(team[i], NULL);
    pthread_barrier_destroy(&barrier);
}

static void together(void)
{
    run_team(THREADS);
}

static void in_turn(void)
{
    for (int i = 0; i < THREADS; i++)
        run_team(1);
}

static void names(void)
{
    char buffer[32];
    mark("=1+1", 1, 1, 1);
    mark("# a, \"b\"", 1, 1, 1);
    for (int i = 0; i < 2000; i++) {
        snprintf(buffer, sizeof buffer, "loop %d", i % 1000);
        mark(buffer, i % 1000 + 1, 1, 1);
    }
}

static void misuse(void)
{
    mark("good", 1, 1, 1);
    mark("negative", -1, 1, 1);
    mark(NULL, 1, 1, 1);
    rafter_region_end("unbegun", 1, 1);
    rafter_region_begin("unended");
    rafter_region_begin("good");
}

/* The parent leaves without its exit handlers, so a file can only be the child's. */
static void forking(void)
{
    mark("parent", 1, 1, 1);
    if (fork() == 0)
        return;
    wait(NULL);
    _exit(0);
}

/* Two pools in turn, of two workers each. No worker runs its exit handlers. */
static void pools(void)
{
    rafter_region_gather(getenv("WORKERS"));
    mark("task", 1, 1, 1);
    for (int pool = 0; pool < 2; pool++, seconds += 100)
        for (int duration = 10; duration <= 20; duration += 10) {
            if (fork() == 0) {
                mark("task", 10, 20, duration);
                _exit(0);
            }
            wait(NULL);
        }
}

static void cancelling(void)
{
    mark("twice", 1, 2, 3);
    rafter_region_begin("twice");
    mark("twice", 100, 100, 100);
    rafter_region_cancel("twice");
    mark("twice", 1, 2, 3);
    rafter_region_begin("never");
    rafter_region_cancel("never");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"nesting", nesting}, {"together", together},    {"in-turn", in_turn},
                 {"names", names},     {"misuse", misuse},        {"forking", forking},
                 {"pools", pools},     {"cancelling", cancelling}};
    for (size_t i = 0; argc == 2 && i < sizeof cases / sizeof *cases; i++)
        if (strcmp(argv[1], cases[i].name) == 0) {
            cases[i].run();
            return 0;
        }
    return 2;
}
