/* What the commands that take many runs share: two flags, and the opening of the runs. */
#ifndef RAFTER_CLI_RUNS_H
#define RAFTER_CLI_RUNS_H

#include "model/machine.h"

/* Which figures a command uses, given the patterns of --key or NULL. */
typedef bool FigurePick(const Machine *machine, const Figure *figure, char *const *patterns);

typedef struct {
    GPtrArray *machines;   /* owned, with only the picked figures */
    GPtrArray *operands;   /* what the user called each */
    GPtrArray *unfinished; /* the operands that are run folders without a machine.json */
    GPtrArray *warnings;   /* sentences */
} Runs;

/* A file that is named twice, as through a link to the latest run, counts once. It is an error if no run has
 * a figure for one of the patterns, so that a mistyped one cannot let a check pass. */
Runs *runs_open(char *const *operands, FigurePick *pick, char *const *patterns, GError **error);
void runs_free(Runs *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runs, runs_free)

/* The operands without the repeated ones and without the unfinished runs, which go into `unfinished`. */
GPtrArray *runs_sift(char *const *operands, GPtrArray *unfinished);

/* Adds a warning of `sentence`, a colon and the first few names, unless there are none. */
void runs_warn(GPtrArray *warnings, const char *sentence, const GPtrArray *names);
#define UNFINISHED_RUNS "Left out, because they have samples but no machine.json, which rafter fit makes"

/* The value of --fail-below; 0 for a NULL text. */
bool runs_read_threshold(const char *text, double *threshold, GError **error);

/* With an empty line between them. */
void runs_print_tables(const GPtrArray *tables);

#endif
