/* Finds a program's phases: clusters of its bursts of computation, their period, and what runs when in each.
 */
#ifndef RAFTER_ANALYSIS_PHASES_H
#define RAFTER_ANALYSIS_PHASES_H

#include <stdint.h>

#include "base/json.h"
#include "plots/chart.h"
#include "plots/table.h"

/* The computation between two MPI calls. Times are in seconds. */
typedef struct {
    uint32_t rank;
    double start, seconds;
    double instructions, cycles; /* NAN where the trace has no counters */
} Burst;

typedef struct {
    uint32_t rank;
    double time;        /* on the clock of that rank's bursts */
    const char *module; /* a path, which is copied; NULL where it is unknown */
    uint64_t address;   /* the module's own, as analysis/symbols/symbols.h takes it */
} TimerSample;

/* Takes a trace as it streams by, in memory that does not grow with its length. Ranks may come one after the
 * other or interleaved. A rank's bursts come in the order of time, and so do its samples; a sample may come
 * before or shortly after the burst that holds it. A sample in no burst is dropped. */
typedef struct PhaseCollector PhaseCollector;

PhaseCollector *phase_collector_new(uint32_t ranks);
void phase_collector_free(PhaseCollector *collector);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PhaseCollector, phase_collector_free)

void phase_collector_add_burst(PhaseCollector *collector, Burst burst);
void phase_collector_add_sample(PhaseCollector *collector, TimerSample sample);

typedef struct Phases Phases;

/* Keeps no reference to the collector. */
Phases *phases_find(const PhaseCollector *collector);
void phases_free(Phases *phases);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Phases, phases_free)

/* The seconds of one iteration; NAN where the bursts do not repeat. */
double phases_period(const Phases *phases);

/* Renumbers the phases of several traces of one program, so that a number means the same code in all. Call
 * it before the functions below. Returns a table of each phase across the traces, or NULL when fewer than
 * two have phases. An entry of `runs` may be NULL, as for a matrix. */
Table *phases_track(Phases *const *runs, const char *const *names, guint count);

/* Appends the table of phases and, where there are timer samples, one of what runs when. */
void phases_add_tables(const Phases *phases, GPtrArray *tables);

/* An array, with the phase that takes most time first. */
json_t *phases_json(const Phases *phases);

/* Appends the chart of the clusters and, where there are timer samples, that of the folded bursts. Their
 * files' names start with `name`. */
void phases_add_charts(const Phases *phases, const char *name, GPtrArray *charts);

#endif
