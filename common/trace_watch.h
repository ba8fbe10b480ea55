/* How rafter trace and the ranks that it has started talk to each other: variables, and files in the trace.
 */
#ifndef RAFTER_COMMON_TRACE_WATCH_H
#define RAFTER_COMMON_TRACE_WATCH_H

#include <stdint.h>

#define TRACE_FOLDER_VARIABLE "RAFTER_TRACE_FOLDER"
#define TRACE_PROBES_VARIABLE                                                                                \
    "RAFTER_TRACE_PROBES"                       /* paths, parted by colons; the first that fits is loaded */
#define TRACE_HANG_VARIABLE "RAFTER_TRACE_HANG" /* --hang in milliseconds, or 0 */
#define TRACE_SAMPLES_VARIABLE "RAFTER_TRACE_SAMPLES" /* 0 turns the timer off */

/* Holds RANK.jsonl for each rank that crashed or was asked; see common/stack_report.h. */
#define TRACE_STACKS_FOLDER "stacks"
#define TRACE_STACKS_SUFFIX ".jsonl"

/* With --hang, a file of two words. Everyone opens it anew each time, which makes NFS fetch it, and writes in
 * place, which works on a full disk. Ranks remove it if some of them cannot see it. */
#define TRACE_WATCH_FILE "watch"
typedef struct {
    uint64_t progress; /* by the ranks: changes while any of them completes calls */
    uint64_t order;    /* by rafter trace */
} TraceWatch;

enum { PROGRESS_OUTSIDE_JOB, PROGRESS_STARTING, PROGRESS_FIRST_BEAT };
enum { ORDER_NONE, ORDER_STACKS };

/* Ranks report progress this many times within the limit. */
enum { WATCH_BEATS = 8 };

#endif
