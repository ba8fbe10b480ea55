/* What a run will do, worked out before anything is allocated or measured. */
#ifndef RAFTER_CPU_PLAN_H
#define RAFTER_CPU_PLAN_H

#include "common/size.h"
#include "drivers/cpu/job.h"
#include "drivers/cpu/settings.h"
#include "kernels/catalog.h"

/* Jobs that are interleaved on one allocation. */
typedef struct Stage {
    const char *name;
    double weight;        /* its part of the time budget, relative to the other stages' */
    double seconds;       /* what budget_share_out gives it */
    const char *left_out; /* figures that a short budget costs, for a note; or NULL */
    int samples_per_visit, least_visits;
    bool small_pages;
    hwloc_obj_t memory_node; /* where the pages go; NULL is first touch */
    size_t serial_from;      /* above 0: the first thread writes every buffer from here on */
    Job *jobs;
    size_t job_count;
    struct Stage *next;
} Stage;

typedef struct {
    const Node *node;
    const CpuSettings *settings; /* the start of the suite's own */
    Catalog catalog;             /* what every rank can run */
    uint64_t memory_budget;      /* for one stage's buffers, over the node */
    Crew *crews;
    Stage *stages;
    int contests;
} Plan;

/* A suite's part: it adds the stages. */
typedef bool Planner(Plan *plan, Failure *failure);

/* Collective. Call plan_free whatever it returns. */
bool plan_make(Plan *plan, const Node *node, const CpuSettings *settings, Planner *add_stages,
               const Team *team, Failure *failure);
void plan_free(Plan *plan);

/* The plan keeps one crew per group and count. NULL `seats` means the node's first `count`. */
const Crew *plan_crew(Plan *plan, const char *group, const int *seats, int count);

Stage *plan_stage(Plan *plan, const char *name, double weight);

/* Adds a job that runs `kernel` over `working_set` bytes in all. The pointer holds until the stage's next
 * job. */
Job *plan_job(const Plan *plan, Stage *stage, const char *test, const Crew *crew, const KernelSet *set,
              const Kernel *kernel, uint64_t working_set, int parameter);

/* Fills `bytes`, by seat, with the buffer that each needs during the stage, and returns their sum. */
uint64_t stage_buffers(const Stage *stage, const Node *node, size_t bytes[MOST_SEATS]);

/* `multiple` times the crew's caches, or less where that would pass `most_bytes`. */
uint64_t plan_dram_size(const Crew *crew, int multiple, uint64_t most_bytes);

const KernelSet *plan_widest(const Plan *plan, const char *precision);

#endif
