/* What a thread does for a job: the values of a Job's work, prepare and verify. */
#ifndef RAFTER_CPU_WORK_H
#define RAFTER_CPU_WORK_H

#include "drivers/cpu/job.h"

/* An iteration is one pass of the kernel over its arrays. */
void work_passes(const Job *job, Share share, uint64_t iterations);

/* An iteration is the next `job->blocks` blocks of one large array, each passed over `job->reuses` times. */
void work_blocks(const Job *job, Share share, uint64_t iterations);

/* An iteration is one round of the pointer chase on the crew's first thread. Any others stream through memory
 * meanwhile. */
void work_chase(const Job *job, Share share, uint64_t iterations);
void prepare_chase(const Job *job, Share share);

/* Puts the chase's lines into the last cache, and then pushes them out of the nearer ones by reading
 * `job->evicting_bytes` from the start of the thread's buffer. */
enum { CHASE_SWEEPS = 4 };
void ready_chase(const Job *job, Share share);

/* One pass, then a check of every element that it wrote. */
bool verify_arrays(const Job *job, Share share);

#endif
