/* The stacks that ranks have reported, in the lines of common/stack_report.h. */
#ifndef RAFTER_ANALYSIS_HANG_STACKS_H
#define RAFTER_ANALYSIS_HANG_STACKS_H

#include <glib.h>
#include <stdbool.h>

#include "common/stack_report.h"

enum { STACKS_MOST_RANKS = 1 << 22, ANY_RANK = -1 };

/* The `sequence`th collective on a communicator. */
typedef struct {
    gint64 identity, sequence;
} CollectiveName;

/* Texts belong to the Stacks, and equal ones are the same pointer. */
typedef struct {
    StackOrigin origin;
    const char *host;
    const char *call;    /* NULL outside MPI, and from a worker, which does not say */
    GArray *frames;      /* of CodePlace, from the innermost */
    GArray *peers;       /* of int, perhaps ANY_RANK */
    GArray *collectives; /* of CollectiveName */
} ThreadStack;

typedef struct {
    int rank;
    gint64 entered;   /* how many collectives */
    const char *last; /* the call of the last one */
} Member;

typedef struct {
    int ranks;                 /* of the job, as far as the reports tell */
    GPtrArray *threads;        /* of ThreadStack */
    GHashTable *answered;      /* the set of ranks, each plus 1 */
    GHashTable *communicators; /* from the identity to an array of the Members that have answered */
    GStringChunk *texts;
} Stacks;

Stacks *stacks_new(void);
void stacks_free(Stacks *stacks);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stacks, stacks_free)

/* Reads the whole lines of `text` that hold a report, behind whatever label a launcher has put first, and
 * removes them. One that is damaged is skipped. */
void stacks_take_lines(Stacks *stacks, GString *text);

/* Reads the files in a trace's folder of stacks that were not read before. */
void stacks_read_folder(Stacks *stacks, const char *trace);

bool stacks_has_rank(const Stacks *stacks, int rank);
bool stacks_are_complete(const Stacks *stacks);

#endif
