/* Prints a plan for --dry-run, with an estimate of its time. */
#include "drivers/cpu/plan_print.h"

#include <math.h>

#include "common/size.h"

/* The estimate assumes a slow memory system, so that it errs on the long side. */
#define ASSUMED_THREAD_BANDWIDTH 10e9
#define ASSUMED_DOMAIN_BANDWIDTH 25e9
#define ASSUMED_LATENCY 60e-9
#define ASSUMED_FILL_BANDWIDTH 1.5e9

static double assumed_bandwidth(const Node *node, int threads)
{
    int domains = hwloc_get_nbobjs_by_type(node->topology, HWLOC_OBJ_NUMANODE);
    return fmin(ASSUMED_THREAD_BANDWIDTH * threads, ASSUMED_DOMAIN_BANDWIDTH * domains);
}

/* A stage takes its share of the budget, or what every case's least visits take where that is more. */
static double estimate_seconds(const Plan *plan, const Stage *stage)
{
    double least = (double)stage_seat_bytes(stage, 0) / ASSUMED_FILL_BANDWIDTH;
    for (const Job *job = stage->jobs; job < stage->jobs + stage->job_count; job++) {
        const CaseLabel *label = &job->timing.label;
        double speed_up = label->size <= crew_cache_bytes(job->crew) ? 4 : 1;
        double pass = label->bytes / (speed_up * assumed_bandwidth(plan->node, job->crew->count));
        if (label->operations > 0)
            pass = job->timing.warm_up_iterations * label->operations * ASSUMED_LATENCY /
                   (stage->samples_per_visit + 1);
        least += fmax(pass, plan_sample_seconds(plan)) * stage->least_visits * (stage->samples_per_visit + 1);
    }
    return fmax(least, stage_seconds(stage, plan));
}

static void print_stage(const Plan *plan, const Stage *stage, FILE *out)
{
    double smallest = INFINITY, largest = 0;
    for (const Job *job = stage->jobs; job < stage->jobs + stage->job_count; job++) {
        double size = (double)job->timing.label.size;
        smallest = size > 0 ? fmin(smallest, size) : smallest;
        largest = fmax(largest, size);
    }
    fprintf(out, "  %s", stage->name);
    if (stage->memory_node)
        fprintf(out, " on memory node %u", stage->memory_node->os_index);
    fprintf(out, ": %zu cases", stage->job_count);
    if (largest > 0)
        fprintf(out, ", sizes %s to %s", size_text(smallest).text, size_text(largest).text);
    fprintf(out, ", memory %s, %.1f s\n", size_text((double)stage_bytes(stage, plan->node)).text,
            estimate_seconds(plan, stage));
}

static void print_crew(const Plan *plan, const Crew *crew, FILE *out)
{
    char cpus[1024];
    crew_cpus(crew, plan->node, cpus, sizeof cpus);
    fprintf(out, "  threads: %d%s%s on CPUs %s\n    caches in use:", crew->count,
            crew->group[0] ? " of " : "", crew->group, cpus);
    for (int level = 0; level < crew->levels; level++)
        fprintf(out, "%s L%d %.0f x %s", level ? "," : "", level + 1, crew->cache_instances[level],
                size_text(crew->cache_bytes[level] / crew->cache_instances[level]).text);
    fputs(crew->levels ? "\n" : " none reported\n", out);
}

void plan_print(const Plan *plan, const Team *team, FILE *out)
{
    const Node *node = plan->node;
    if (team->size[TEAM_WORLD] > 1)
        fprintf(out, "  ranks: %d, of which %d on this node, with %d threads each\n", team->size[TEAM_WORLD],
                node->ranks, node->threads_per_rank);
    if (node->seats.binding_note[0])
        fprintf(out, "  warning: %s\n", node->seats.binding_note);
    for (const Crew *crew = plan->crews; crew; crew = crew->next)
        if (crew->group[0] ? crew->count > 1 : crew->count == node->seats.count)
            print_crew(plan, crew, out);
    fprintf(out, "  widest instruction set here: %s\n", plan_widest(plan, "fp64")->isa);
    double seconds = 0, memory = 0;
    for (const Stage *stage = plan->stages; stage; stage = stage->next) {
        print_stage(plan, stage, out);
        seconds += estimate_seconds(plan, stage);
        memory = fmax(memory, (double)stage_bytes(stage, node));
    }
    fprintf(out, "  memory: %s of %s allowed\n", size_text(memory).text,
            size_text((double)node->memory_allowed).text);
    fprintf(out, "  estimated time: %.0f s\n", ceil(seconds));
}
