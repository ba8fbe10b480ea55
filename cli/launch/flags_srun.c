/* Completes srun's command line, so that a step fits the job that it is part of. */
#include "cli/launch/launcher_flags.h"
#include "common/copies.h"
#include "common/slurm_list.h"

/* A job that names no task count gets one task on each node. Not positive where the count is not known. */
static long job_tasks(void)
{
    bool by_hardware = g_getenv("SLURM_NTASKS_PER_SOCKET") || g_getenv("SLURM_NTASKS_PER_CORE") ||
                       g_getenv("SLURM_NTASKS_PER_GPU");
    long tasks = environment_number("SLURM_NTASKS"), nodes = environment_number("SLURM_JOB_NUM_NODES");
    return tasks > 0 || by_hardware ? tasks : nodes * MAX(1, environment_number("SLURM_NTASKS_PER_NODE"));
}

bool launcher_starts_one_task(const GPtrArray *words, Demand demand)
{
    /* The job that --jobid names is not the one that the environment describes. */
    return demand.kind == KIND_SRUN && demand.in_job && !demand.ranks && !words_count_ranks(words) &&
           !words_have(words, FLAGS("jobid", "ntasks-per-gpu")) && job_tasks() == 1;
}

/* The most CPUs that each of `ranks` can have. The job's tasks are counted rather than its CPUs, which
 * include hardware threads that --hint=nomultithread withholds. */
static long shared_depth(long ranks, long job_depth)
{
    SlurmList cpus = slurm_list("SLURM_TASKS_PER_NODE", job_depth, 1);
    if (cpus.nodes == 0)
        return job_depth;
    long depth = MIN(cpus.least, cpus.parts / ranks);
    while (depth > 1 && slurm_list("SLURM_TASKS_PER_NODE", job_depth, depth).parts < ranks)
        depth--;
    return MAX(1, depth);
}

/* As many ranks as have room for their threads, if that is fewer than the job's tasks; otherwise 0. */
static long fitting_ranks(int threads)
{
    SlurmList cpus = slurm_list("SLURM_JOB_CPUS_PER_NODE", 1, threads);
    return cpus.parts < job_tasks() ? cpus.parts : 0;
}

/* Since Slurm 22.05, srun may not inherit the job's CPUs per task. */
void launcher_complete_srun(GPtrArray *words, Demand demand)
{
    bool user_sizes = words_have(words, depth_flags);
    const char *total = words_value(words, total_flags);
    bool fits_ranks = demand.threads && !demand.ranks && !user_sizes && !words_count_ranks(words);
    long fitting = fits_ranks ? fitting_ranks(demand.threads) : 0;
    /* Room for threads only spaces the ranks of messages, and is not worth their second rank. */
    if (demand.role == ROLE_MESSAGES && fitting == 1)
        fitting = demand.threads = 0;
    long ranks = fitting ? fitting : demand.ranks,
         depth = demand.threads ? demand.threads : environment_number("SLURM_CPUS_PER_TASK");
    long stated = total ? (long)g_ascii_strtoll(total, NULL, 10) : ranks;
    if (!demand.threads && depth > 0 && stated > 0 && !words_have(words, share_flags))
        depth = shared_depth(stated, depth);
    if (demand.role == ROLE_SINGLE)
        words_add(words, "--nodes=1");
    if (ranks)
        words_add(words, "--ntasks=%ld", ranks);
    if (depth > 0 && !user_sizes)
        words_add(words, "--cpus-per-task=%ld", depth);
    if (!words_have(words, binding_flags))
        words_add(words, "--cpu-bind=%s", demand.role == ROLE_MESSAGES ? "cores" : "none");
    words_add(words, "--kill-on-bad-exit=1");
}
