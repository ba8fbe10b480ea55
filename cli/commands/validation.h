/* What the models of rafter validate share: the request, and a worker's samples. */
#ifndef RAFTER_CLI_COMMANDS_VALIDATION_H
#define RAFTER_CLI_COMMANDS_VALIDATION_H

#include "cli/launch/launch.h"
#include "fit/samples.h"

typedef struct {
    /* The flags, or NULL. */
    char *model, *cells, *ranks, *threads, *launcher, *time;
    GStrv samples, overrides;
    gboolean json;

    Launch launch;
    Machine *machine;
    GPtrArray *notes; /* of sentences */
} Validation;

/* Reads a flag into `settings` by the rules of the worker's option, or takes that option's default. */
bool validation_read_setting(const Option *options, const char *name, const char *flag, const char *text,
                             void *settings, GError **error);

/* Runs a worker with these arguments and --seconds, and reads the samples that it prints. */
Samples *validation_measure(Validation *validation, const Suite *worker, GPtrArray *arguments, double seconds,
                            const char *activity, GError **error);

/* Notes samples that come from another processor or stop early, and passes on their own notes. */
void validation_add_notes(Validation *validation, const Samples *samples, const char *subject);

/* Each measures, or reads --samples, and prints its checks. */
bool validate_lbm(Validation *validation, GError **error);
bool validate_loops(Validation *validation, GError **error);

#endif
