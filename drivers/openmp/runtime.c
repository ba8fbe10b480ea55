/* Names the runtime, and decides only what the user's variables leave open. */
#include "drivers/openmp/runtime.h"

#include <dlfcn.h>
#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A new thread's first wait says nothing about other work. */
#define LEAST_OBSERVED_NANOSECONDS 5e7

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* By the library that was loaded, which need not be the compiler's own: LLVM's also answers to GCC's name. */
static void find_name(char *name, size_t bytes)
{
    Dl_info library = {0};
    void *function = dlsym(RTLD_DEFAULT, "omp_get_wtime");
    char *path = function && dladdr(function, &library) ? realpath(library.dli_fname, NULL) : NULL;
    const char *file = path ? strrchr(path, '/') + 1 : "linked statically", *maker = "another runtime";
    if (starts_with(file, "libiomp"))
        maker = "Intel's runtime";
    else if (starts_with(file, "libcraymp"))
        maker = "Cray's runtime";
    else if (starts_with(file, "libnvomp"))
        maker = "NVIDIA's runtime";
    else if (dlsym(RTLD_DEFAULT, "__kmpc_fork_call"))
        maker = "LLVM's runtime";
    else if (starts_with(file, "libgomp"))
        maker = "GCC's runtime";
    snprintf(name, bytes, "%s (%s)", maker, file);
    free(path);
}

/* LLVM's runtime adds a variable of its own, which begins with underscores. */
static void list_variables(char *list, size_t bytes)
{
    for (char **entry = environ; *entry; entry++) {
        size_t used = strlen(list);
        if (!starts_with(*entry, "OMP_") && !starts_with(*entry, "GOMP_") && !starts_with(*entry, "KMP_"))
            continue;
        snprintf(list + used, bytes - used, "%s%.200s", used ? " " : "", *entry);
    }
    for (char *at = list; *at; at++)
        if (*at < ' ' || *at > '~')
            *at = '?';
}

static bool user_binds(void)
{
    return getenv("OMP_PROC_BIND") || getenv("OMP_PLACES") || getenv("GOMP_CPU_AFFINITY") ||
           getenv("KMP_AFFINITY");
}

static bool has_a_team(const Runtime *runtime, const OpenmpSettings *settings, int asked, Failure *failure)
{
    const char *cause = NULL;
    if (asked == 1)
        cause = settings->threads ? "--threads is 1" : "OMP_NUM_THREADS is 1";
    else if (runtime->node.seats.count < 2)
        cause =
            user_binds() ? "only one core is allowed or among OpenMP's places" : "only one core is allowed";
    else if (runtime->threads < 2)
        cause = "OMP_THREAD_LIMIT is 1";
    else if (omp_get_max_active_levels() < 1)
        cause = "OMP_MAX_ACTIVE_LEVELS is 0";
    else if (omp_get_dynamic())
        return fail(
            failure, STATUS_UNAVAILABLE,
            "OMP_DYNAMIC lets the runtime change a team's size, so no cost could be given for one; unset it");
    else if (runtime->threads > MOST_SEATS)
        return fail(failure, STATUS_UNAVAILABLE, "OMP_NUM_THREADS is above the limit of %d", MOST_SEATS);
    return !cause || fail(failure, STATUS_UNAVAILABLE, "a team needs two threads or more, and %s", cause);
}

bool runtime_open(Runtime *runtime, const OpenmpSettings *settings, const Team *team, Failure *failure)
{
    find_name(runtime->name, sizeof runtime->name);
    list_variables(runtime->variables, sizeof runtime->variables);
    const char *count = getenv("OMP_NUM_THREADS");
    bool user_counts = !settings->threads && count && strtol(count, NULL, 10) > 0;
    int asked = user_counts ? omp_get_max_threads() : settings->threads;
    if (!node_open_within(&runtime->node, asked, (Placement)settings->placement, team, failure))
        return false;
    runtime->threads = user_counts ? asked : runtime->node.seats.count;
    if (runtime->threads > omp_get_thread_limit())
        runtime->threads = omp_get_thread_limit();
    runtime->pins = !user_binds() && runtime->threads <= runtime->node.seats.count;
    if (!getenv("OMP_MAX_ACTIVE_LEVELS") && !getenv("OMP_NESTED")) {
#if _OPENMP < 201811
        omp_set_nested(1);
#endif
        omp_set_max_active_levels(2);
    }
    runtime->can_nest = omp_get_max_active_levels() > 1;
#if _OPENMP < 201811
    runtime->can_nest = runtime->can_nest && omp_get_nested();
#endif
    return has_a_team(runtime, settings, asked, failure);
}

const char *runtime_binding(const Runtime *runtime)
{
    if (runtime->pins)
        return "pinned by Rafter";
    return user_binds() ? "bound as the variables say" : "not pinned";
}

void runtime_record(const Runtime *runtime, Writer *writer)
{
    const Node *node = &runtime->node;
    /* Without the count of threads, which is the other suites' to state. */
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", DEVICE_CPU);
    topology_record(node->topology, node->seats.at[0].cpu, writer);
    record_end(writer);
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", OPENMP_SUITE);
    record_text(writer, "runtime", runtime->name);
    record_text(writer, "binding", runtime_binding(runtime));
    record_text(writer, "variables", runtime->variables[0] ? runtime->variables : NULL);
    record_end(writer);
    if (runtime->threads > node->seats.count)
        record_note(
            writer,
            "OMP_NUM_THREADS puts %d threads on %d CPUs, so OpenMP's costs include their taking turns.",
            runtime->threads, node->seats.count);
    if (!runtime->can_nest)
        record_note(writer, "OpenMP's variables forbid nested teams, so those were not measured.");
}

static void allow_all_seats(const Node *node)
{
    hwloc_cpuset_t all = hwloc_bitmap_alloc();
    for (int seat = 0; seat < node->seats.count; seat++)
        hwloc_bitmap_or(all, all, node->seats.at[seat].cpu->cpuset);
    hwloc_set_cpubind(node->topology, all, HWLOC_CPUBIND_THREAD);
    hwloc_bitmap_free(all);
}

bool runtime_seat(Runtime *runtime, int threads, Failure *failure)
{
    if (runtime->seated == threads)
        return true;
    const Node *node = &runtime->node;
    int started = 0, unpinned = 0;
    /* GCC's runtime ends the threads that a smaller team does not need. New ones start on this one's CPUs. */
    if (runtime->pins)
        allow_all_seats(node);
#pragma omp parallel num_threads(threads) reduction(+ : started, unpinned)
    {
        started++;
        unpinned += runtime->pins &&
                    hwloc_set_cpubind(node->topology, node->seats.at[omp_get_thread_num()].cpu->cpuset,
                                      HWLOC_CPUBIND_THREAD) != 0;
    }
    runtime->seated = threads;
    if (started != threads)
        return fail(failure, STATUS_FAILED, "OpenMP gave %d of %d threads", started, threads);
    return unpinned == 0 ||
           fail(failure, STATUS_FAILED, "%d threads could not be pinned to their CPUs", unpinned);
}

void runtime_release(Runtime *runtime)
{
    if (!runtime->pins)
        return;
    allow_all_seats(&runtime->node);
#pragma omp parallel num_threads(runtime->threads)
    allow_all_seats(&runtime->node);
    runtime->seated = 0;
}

/* CPU time would not do: a thread that sleeps in a barrier does not want its CPU. */
static double own_cpu_share(void)
{
    char line[128] = "", *rest = NULL;
    FILE *file = fopen("/proc/thread-self/schedstat", "r");
    bool is_known = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    double running = strtod(line, &rest), waiting = strtod(rest, NULL);
    return is_known ? 1 - waiting / fmax(running + waiting, LEAST_OBSERVED_NANOSECONDS) : 0;
}

double runtime_cpu_share(int threads)
{
    double share = 1;
#pragma omp parallel num_threads(threads) reduction(min : share)
    share = own_cpu_share();
    return share;
}
