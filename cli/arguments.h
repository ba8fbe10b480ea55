/* Parses a subcommand's arguments. */
#ifndef RAFTER_ARGUMENTS_H
#define RAFTER_ARGUMENTS_H

#include "base/error.h"

/* Rows of a GOptionEntry table. Values are taken as file names, so that their bytes pass through any locale;
 * the caller frees them. */
#define ARGUMENT_FLAG(name, target, help)                                                                    \
    {                                                                                                        \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                                    \
    }
#define ARGUMENT_TEXT(name, target, value, help)                                                             \
    {                                                                                                        \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, value                                               \
    }
#define ARGUMENT_LIST(name, target, value, help)                                                             \
    {                                                                                                        \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value                                         \
    }
#define ARGUMENT_OUTPUT(target, help)                                                                        \
    {                                                                                                        \
        "output", 'o', 0, G_OPTION_ARG_FILENAME, target, help, "FILE"                                        \
    }
#define ARGUMENT_JSON(target) ARGUMENT_FLAG("json", target, "Print JSON")
#define ARGUMENT_SET(target)                                                                                 \
    ARGUMENT_LIST("set", target, "KEY=VALUE", "Override a parameter; may be repeated")
#define ARGUMENTS_END                                                                                        \
    {                                                                                                        \
        NULL, 0, 0, G_OPTION_ARG_NONE, NULL, NULL, NULL                                                      \
    }

typedef struct {
    const char *operands; /* for the help and errors: "MACHINE KEY" */
    const char *summary;
    int least, most; /* how many operands; a `most` below 0 is no limit */
} Usage;

/* Returns the operands, or NULL with an error. --help prints and exits. */
GStrv arguments_parse(int argc, char **argv, Usage usage, const GOptionEntry *entries, GError **error);

/* The same where the operands are a command line: options end at its first word, or at "--". */
GStrv arguments_parse_program(int argc, char **argv, const char *summary, const GOptionEntry *entries,
                              GError **error);

#endif
