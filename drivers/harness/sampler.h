/* The one sampler: many short timings of many cases, interleaved in rounds until the time is used. */
#ifndef RAFTER_SAMPLER_H
#define RAFTER_SAMPLER_H

#include <stdint.h>

#include "common/writer.h"
#include "drivers/harness/team.h"

enum { CASE_PARAMETERS = 5, MOST_SAMPLES_PER_VISIT = 8 };
/* An iteration this many samples long gets fewer samples per visit, which leaves time for more visits. */
#define LONG_ITERATION_SAMPLES 2
#define LONG_ITERATION 16

/* What a case is. NULL and zero members are left out of its record. */
typedef struct {
    const char *test; /* which fit reads it: "compute", "bandwidth", TEST_PINGPONG, ... */
    const char *kernel, *isa, *precision, *variant;
    const char *device; /* its keys' first word: "cpu", "mpi", "gpu0" */
    const char *group;  /* which part of the device ran it, such as a core type */
    int threads, ranks; /* per node */
    uint64_t size;      /* the working set or message, in bytes */
    /* The work of one iteration, over all of a node's threads. */
    double flops, bytes, traffic, operations;
    struct {
        const char *name;
        double value;
    } parameters[CASE_PARAMETERS];
} CaseLabel;

/* What the machine was doing around a sample. Zero means not observed. */
typedef struct {
    double clock_hz;
    double cpu_share; /* of the time that the threads wanted a CPU, the part in which they had one */
} Conditions;

typedef struct {
    CaseLabel label;
    /* The seam: runs the iterations and returns their seconds, or fills `failure` and returns a negative
     * number. All processes call it together, with the same count. */
    double (*run)(void *context, uint64_t iterations, Failure *failure);
    /* Optional: describes the latest call of `run`. */
    Conditions (*observe)(void *context);
    /* Optional: puts the caches into the state that the samples need, before each visit's. It returns its
     * seconds. */
    double (*ready)(void *context);
    void *context;
    double sample_factor;   /* above 1: its samples are that many times as long as the schedule's */
    int warm_up_iterations; /* the least that runs untimed before each visit; a short sample's worth always
                               does */
    bool stays_warm;        /* needs no untimed run at all */
    bool insists;           /* it is owed its visits however long its iterations are */
    double emphasis;        /* above 1: it is visited that many times as often as the others */
    int contest; /* above 0: cases with this number compete for one roof, and losers get less time */

    /* Kept by the sampler, and zero to begin with. Every process sees the same values. */
    int id, visits;
    int confirmations; /* the visits that came close to best_seconds */
    uint64_t iterations;
    double best_seconds; /* per iteration, on the slowest process */
    double visit_seconds, credit;
} Case;

typedef struct {
    double seconds;        /* the budget; the last round may end a little after it */
    double sample_seconds; /* the length that samples are calibrated to */
    int samples_per_visit;
    int least_visits; /* whatever the budget, each case gets these; or one if it is losing its contest, or if
                         one iteration is a long measurement by itself */
    int most_visits;  /* above 0: no case gets more */
    /* A case whose best keeps coming back yields most of its time to the others. Cheap cases get many visits,
     * spread over the time, even when the costly ones use up the budget. */
    bool rests_settled;
    bool every_node; /* write each node's own timings; otherwise one set, the slowest process's */
} Schedule;

/* Collective. Writes a case record before a case's first samples, and a sample record per visit. Calling
 * it again on the same cases continues them. */
bool sampler_run(Case *cases, size_t count, const Schedule *schedule, const Team *team, Writer *writer,
                 Failure *failure);

/* With rests_settled, the time that cheap cases get after a costly visit. */
double interlude_seconds(double visit_seconds, double sample_seconds);

/* Puts a parameter into the label's first free place; there must be one. */
void case_label_add(CaseLabel *label, const char *name, double value);

/* Writes a case record alone and returns its id: for a case that could not be measured. */
int record_case(Writer *writer, const CaseLabel *label);

#endif
