/* Keeps account of which pattern explains which bytes, and judges whether a set of pairs is there. */
#ifndef RAFTER_ANALYSIS_PATTERNS_LEDGER_H
#define RAFTER_ANALYSIS_PATTERNS_LEDGER_H

#include "analysis/patterns/shape.h"
#include "model/traffic.h"

enum { MOST_PATTERNS = 12 };

typedef struct {
    Shape shape;
    double bytes;
    double diagonal_bytes; /* a part of them */
} Pattern;

/* A flow that has an owner and no bytes left is spent. The arrays have an entry for each flow. */
typedef struct {
    const Traffic *traffic;
    float *left, *held;
    int8_t *owner; /* twice the first pattern that took from it, plus 1 for a diagonal; or -1 */
    double bytes, bytes_left, score;
    Pattern patterns[MOST_PATTERNS];
    int count;
} Ledger;

Ledger *ledger_new(const Traffic *traffic);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Pairs that carry about the same in a pattern, such as those from each rank to its left. */
typedef struct {
    GArray *flows; /* their positions in the matrix */
    uint32_t missing, spent;
    bool is_hopeless;
    bool is_diagonal;
    float level, ceiling; /* a pair's usual bytes, and the most that still pass as usual */
    double bytes;         /* what they would explain */
    double score;         /* the same, less what is missing or uneven */
} Links;

Links *links_new(void);
void links_free(Links *links);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Links, links_free)

/* False once so many pairs are silent that adding more is of no use. */
bool links_add(Links *links, const Ledger *ledger, uint32_t source, uint32_t target);

/* Takes `links`. Returns them, with level, bytes and score, if nearly all pairs talk; otherwise NULL. */
Links *links_judge(Links *links, const Ledger *ledger);

typedef struct {
    Shape shape;
    GPtrArray *links;
    double bytes, score;
    bool is_slight; /* irregular programs have its pairs too, so it must explain most of what is left */
} Candidate;

Candidate *candidate_new(Shape shape);
void candidate_free(Candidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidate, candidate_free)

/* Takes `links`. NULL is passed over, and gives false. */
bool candidate_add(Candidate *candidate, Links *links);

/* Takes `other`, which replaces `*best` if it scores more than `margin` times as much. Either may be NULL. */
void candidate_keep_better(Candidate **best, Candidate *other, double margin);

/* Whether its pairs carry clearly more than most others do. In a full matrix every pattern's pairs talk. */
bool ledger_stands_out(const Ledger *ledger, const Candidate *candidate);

/* Subtracts it. Where an earlier pattern has spent a pair, the new one gets its usual bytes from that. */
void ledger_enter(Ledger *ledger, const Candidate *candidate);

/* Gives what is left on a pattern's pairs to that pattern, unless it is several times the usual. */
void ledger_close(Ledger *ledger);

#endif
