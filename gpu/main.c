/* The GPU worker, rafter-gpu. */
#include "drivers/harness/worker_main.h"
#include "gpu/suite.h"

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    GpuSuite **suite = state;
    *suite = gpu_suite_new(assignment->settings, assignment->team);
    return gpu_suite_find_devices(*suite, failure);
}

static bool print(void *state, FILE *out, Failure *failure)
{
    return gpu_suite_print(*(GpuSuite **)state, out, failure);
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    return gpu_suite_run(*(GpuSuite **)state, writer, failure);
}

static void close_suite(void *state)
{
    gpu_suite_free(*(GpuSuite **)state);
}

int main(int argc, char **argv)
{
    static const GpuSettings unset = {.device = EVERY_DEVICE};
    static const WorkerSuite suite = {"gpu", gpu_options, sizeof unset, &unset}, *const suites[] = {&suite,
                                                                                                    NULL};
    static const Worker worker = {.purpose = "Measures this node's GPUs, and writes samples for rafter fit.",
                                  .threads = TEAM_ONE_THREAD,
                                  .suites = suites,
                                  .plan = plan,
                                  .print = print,
                                  .measure = measure,
                                  .close = close_suite};
    return worker_main(&worker, &(GpuSuite *){NULL}, argc, argv);
}
