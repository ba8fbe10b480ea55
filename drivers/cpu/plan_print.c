/* Prints a plan for --dry-run, with an estimate of its time. */
#include "drivers/cpu/plan_print.h"

#include <math.h>

#include "common/size.h"

static void print_stage(const Stage *stage, double bytes, FILE *out)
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
    fprintf(out, ", memory %s, %.1f s\n", size_text(bytes).text, stage->seconds);
    if (stage->left_out)
        fprintf(out, "    left out for want of time: %s\n", stage->left_out);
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
        size_t buffers[MOST_SEATS];
        double bytes = (double)stage_buffers(stage, node, buffers);
        print_stage(stage, bytes, out);
        seconds += stage->seconds;
        memory = fmax(memory, bytes);
    }
    fprintf(out, "  memory: %s of %s allowed\n", size_text(memory).text,
            size_text((double)node->memory_allowed).text);
    fprintf(out, "  estimated time: %.0f s\n", fmax(1, round(seconds)));
}
