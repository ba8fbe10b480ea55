/* The GPU worker, rafter-gpu. */
#include "drivers/harness/worker_main.h"
#include "gpu/suite.h"

typedef struct {
    const Team *team;
    GpuSuite suite;
} GpuWork;

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    GpuWork *work = state;
    *work = (GpuWork){assignment->team, {.operations = &device_operations, .settings = assignment->settings}};
    return gpu_suite_find_devices(&work->suite, failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    return gpu_suite_print(&((const GpuWork *)state)->suite, out, failure);
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    const GpuWork *work = state;
    return gpu_suite_run(&work->suite, work->team, writer, failure);
}

int main(int argc, char **argv)
{
    static const GpuSettings unset = {.device = EVERY_DEVICE};
    static const WorkerSuite suite = {"gpu", gpu_options, sizeof unset, &unset}, *const suites[] = {&suite,
                                                                                                    NULL};
    static const Worker worker = {
        .purpose = "Measures this node's NVIDIA devices, and writes samples for rafter fit.",
        .threads = TEAM_ONE_THREAD,
        .suites = suites,
        .plan = plan,
        .print = print,
        .measure = measure};
    return worker_main(&worker, &(GpuWork){0}, argc, argv);
}
