/* A program's profile: the time and the work of its functions and of their hot loops. */
#ifndef RAFTER_ANALYSIS_PROFILE_H
#define RAFTER_ANALYSIS_PROFILE_H

#include "analysis/profile/work.h"
#include "analysis/symbols/symbols.h"
#include "base/text.h"
#include "model/figure.h"

typedef struct {
    double seconds;       /* the busiest thread's, on the slowest node */
    double cpu_seconds;   /* of all threads */
    double fault_seconds; /* of those, on page faults */
    double span;          /* from its first sample to its last, on the node where that is longest */
    double samples;
    int threads; /* at once, on one node */
    int cpus;    /* that those had */
    int nodes;
} Time;

typedef struct {
    const char *change; /* a static word for the JSON */
    Text text;
    const char *level; /* static, or NULL */
    double gain;
    bool is_part; /* of the attainable gain, and not on top of it */
} Tip;

/* Numbers are NAN, and words NULL, where they cannot be told. Then `lack` says why. */
typedef struct {
    double rate, attainable_seconds, gain;
    const char *bound_by, *lack;
    const Figure *basis; /* the machine's roof for `bound_by`, or NULL */
    GArray *tips;        /* the largest gain first; NULL for none */
} Assessment;

/* A function, or one of its loops. */
typedef struct {
    uint64_t address;
    SourceLine source;
    Time time;
    Work work;
    Assessment assessment;
} Part;

/* Over the ranks that ran it. spread_least also counts those that did not. */
typedef struct {
    double least, sum, most;
    int ranks, most_rank;
} Spread;

double spread_least(Spread spread, int ranks);

typedef struct {
    const char *name, *module;
    Part whole;
    GArray *loops; /* of Part, the longest first. Each leaves out the hot loops within it */
    GHashTable *sites;

    /* CPU time in the counting pass, in translated code and outside it. */
    double counted_seconds, escaped_seconds;
    double counted_fault_seconds; /* of both. Page faults cost what the host makes them cost */
    double counted_share;         /* NAN where it is not known */
    double clock_reads[2];        /* by pass */
    bool passes_differ;

    Spread rank_seconds, rank_flops;
    double events[PROFILE_MOST_EVENTS];
} Function;

typedef struct {
    double seconds; /* from start to end */
    int status;
    bool was_interrupted;
    double all_cpu_seconds; /* by the system's account; 0 behind a launcher */
    int processes;
    double cpu_seconds, sampled_seconds, fault_seconds, written_bytes;
} Pass;

#define FULLY_COUNTED 0.999

typedef enum { COUNTS_NONE, COUNTS_TRANSLATED, COUNTS_FROM_EVENTS } Counts;

typedef struct {
    const char *command;
    int pass_count;
    Pass passes[2]; /* the first gives the times, and the last the counts */
    Counts counts;
    bool passes_differ;
    int ranks, nodes; /* 0 ranks without a launcher */
    int caches;       /* that were modelled */
    double cache_bytes[PROFILE_MOST_CACHES];
    int event_count;
    const char *events[PROFILE_MOST_EVENTS];

    GPtrArray *functions; /* the longest first */
    double cpu_seconds;   /* of them all */
    /* What the whole run could gain with each function at its attainable time, and with the best change on
     * top. */
    double gain, gain_with_changes;
    GPtrArray *notes;

    Symbols *symbols;
    GStringChunk *texts;
} Profile;

Profile *profile_new(const char *command);
void profile_free(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)

/* Text that lives as long as the profile, on one line. */
const char *profile_text(Profile *profile, const char *text);

/* A sentence. A repeated one is kept once. */
G_GNUC_PRINTF(2, 3) void profile_note(Profile *profile, const char *format, ...);

Function *profile_add_function(Profile *profile, const char *name, const char *module, uint64_t address);

/* Of all the CPU time. */
double profile_share(const Profile *profile, const Part *part);

/* False where nothing was counted, and for the kernel's time. */
bool function_has_counts(const Profile *profile, const Function *function);

/* Its counts are known to be whole. */
bool function_is_fully_counted(const Function *function);

/* What happened at one address. */
typedef struct {
    uint64_t address;
    double cpu_seconds, fault_seconds, samples;
    Work *work; /* or NULL */
    /* The longest block that starts here: its end, and where its last instruction may branch to, or 0. */
    uint64_t end, jump;
    Ending ending;
    double runs;
} Site;

/* Makes it if there is none. */
Site *function_site(Function *function, uint64_t address);

#endif
