/* What is kept of a trace's bursts and timer samples. */
#ifndef RAFTER_ANALYSIS_PHASES_COLLECTOR_H
#define RAFTER_ANALYSIS_PHASES_COLLECTOR_H

#include "analysis/phases/census.h"

enum { BY_DURATION, BY_COUNTERS, CENSUSES };
enum { FOLLOWED_RANKS = 4 };

/* A burst's cell in each census stands for its phase, which is known only at the end. */
typedef struct {
    double start, seconds;
    int cells[CENSUSES];
} KeptBurst;

typedef struct {
    const char *module; /* one pointer for each path; may be NULL */
    uint64_t address;
    double time; /* once folded, the part of its burst that had passed */
    int cells[CENSUSES];
} KeptSample;

/* The first bursts of one rank, in order. */
typedef struct {
    GArray *bursts;
    double seconds;
    double longer_bursts,
        lead; /* since it is full: the far longer ones, and their time less that of the others */
} Sequence;

typedef struct RankState RankState;

struct PhaseCollector {
    uint32_t ranks;
    Tally total;
    Census censuses[CENSUSES];
    Sequence sequences[FOLLOWED_RANKS];
    GArray *folded; /* of KeptSample: an even choice among the `samples` that lay in a burst */
    double samples;
    RankState *states;
    GStringChunk *modules;
    GRand *random;
};

#endif
