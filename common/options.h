/* A worker's settings. One table row serves the worker's flag, the configuration key and the help. */
#ifndef RAFTER_OPTIONS_H
#define RAFTER_OPTIONS_H

#include <stddef.h>
#include <stdio.h>

#include "common/failure.h"

typedef enum {
    OPTION_FLAG,    /* bool */
    OPTION_INTEGER, /* int */
    OPTION_NUMBER,  /* double */
    OPTION_SIZE,    /* uint64_t, with a unit as size_parse takes it */
    OPTION_TEXT,    /* const char *, pointing into the text that was given */
    OPTION_CHOICE   /* int: the position in `choices` */
} OptionType;

/* A table ends with a row whose name is NULL. */
typedef struct {
    const char *name;
    OptionType type;
    size_t offset;        /* of the field in the worker's settings */
    const char *fallback; /* the default; NULL leaves the field as it is */
    double least, most;   /* for numbers and sizes */
    const char *choices;  /* "one|two|three" */
    const char *help;
} Option;

/* What every worker's settings begin with, and the rows for it. */
typedef struct {
    const char *suite, *out;
    bool dry_run, help;
    double seconds;
} WorkerSettings;

/* clang-format off */
#define WORKER_OPTIONS(usual_seconds) \
    {"suite", OPTION_TEXT, offsetof(WorkerSettings, suite), NULL, 0, 0, NULL, "what to measure"}, \
    {"out", OPTION_TEXT, offsetof(WorkerSettings, out), "-", 0, 0, NULL, "the sample file to create; - is standard output"}, \
    {"dry-run", OPTION_FLAG, offsetof(WorkerSettings, dry_run), NULL, 0, 0, NULL, "print the plan and measure nothing"}, \
    {"help", OPTION_FLAG, offsetof(WorkerSettings, help), NULL, 0, 0, NULL, "print this list"}, \
    {"seconds", OPTION_NUMBER, offsetof(WorkerSettings, seconds), usual_seconds, 0.01, 86400, NULL, "the time budget"}
#define OPTIONS_END {NULL, OPTION_FLAG, 0, NULL, 0, 0, NULL, NULL}
/* clang-format on */

/* NULL when the table has no such row. */
const Option *option_find(const Option *table, const char *name);

/* The row that an argument such as "--name=value" or "--name" belongs to, or NULL. */
const Option *option_of_argument(const Option *table, const char *argument);

/* Checks `text` and stores it in `settings`; with NULL settings it only checks. */
bool option_set(const Option *option, const char *text, void *settings, Failure *failure);

/* Applies the defaults, then each "--name=value", "--name value" or "--flag" after argv[0]. */
bool options_parse(const Option *table, int argc, char **argv, void *settings, Failure *failure);

void options_print_help(const Option *table, FILE *out);

#endif
