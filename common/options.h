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

/* NULL when the table has no such row. */
const Option *option_find(const Option *table, const char *name);

/* Checks `text` and stores it in `settings`; with NULL settings it only checks. */
bool option_set(const Option *option, const char *text, void *settings, Failure *failure);

/* Applies the defaults, then each "--name=value", "--name value" or "--flag" after argv[0]. */
bool options_parse(const Option *table, int argc, char **argv, void *settings, Failure *failure);

void options_print_help(const Option *table, FILE *out);

#endif
