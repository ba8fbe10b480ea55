/* What the memory suite's stages share. */
#ifndef RAFTER_CPU_PLAN_MEMORY_H
#define RAFTER_CPU_PLAN_MEMORY_H

#include "drivers/cpu/budget.h"
#include "drivers/cpu/memory/settings.h"

const MemorySettings *memory_settings(const Plan *plan);

/* A working set past the crew's caches, where `most_bytes` allows. */
uint64_t memory_dram_size(const Plan *plan, Detail detail, const Crew *crew, uint64_t most_bytes);

/* Adds a job with the widest FP64 form of the kernel called `name`. NULL, and no job, where there is none. */
Job *memory_job(Plan *plan, Stage *stage, const char *test, const Crew *crew, const char *name,
                uint64_t working_set, int parameter);

/* Adds a pointer chase on the crew's first thread, `offset` bytes into its buffer. */
Job *chase_job(Plan *plan, Stage *stage, const char *test, const Crew *crew, uint64_t working_set,
               size_t offset);

const Crew *whole_crew(Plan *plan);

/* The most that one job may use when a stage runs every thread count. Thread n then needs 1/n of that, so all
 * together need a harmonic sum. */
uint64_t budget_per_thread_count(const Plan *plan);

/* The thread count that follows `threads` in a series from 1 to all, which it ends with; then 0. */
int next_thread_count(const Plan *plan, Detail detail, int threads);

/* True when the settings ask for coarse grids, as the quick profile does, or the budget needs them. */
bool plan_is_coarse(const Plan *plan, Detail detail);

#endif
