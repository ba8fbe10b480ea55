/* Parses and checks settings against an option table. */
#include "common/options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/size.h"

static const Option *find_prefix(const Option *table, const char *name, size_t length)
{
    for (; table->name; table++)
        if (strlen(table->name) == length && strncasecmp(table->name, name, length) == 0)
            return table;
    return NULL;
}

const Option *option_find(const Option *table, const char *name)
{
    return find_prefix(table, name, strlen(name));
}

const Option *option_of_argument(const Option *table, const char *argument)
{
    return strncmp(argument, "--", 2) == 0 ? find_prefix(table, argument + 2, strcspn(argument + 2, "="))
                                           : NULL;
}

static int choice_position(const char *choices, const char *text)
{
    for (int position = 0; *choices; position++) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncasecmp(choices, text, length) == 0)
            return position;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

static bool parse_number(const Option *option, const char *text, double *number, Failure *failure)
{
    char *end = NULL;
    *number = strtod(text, &end);
    bool whole = option->type == OPTION_INTEGER;
    if (end != text && !*end && *number >= option->least && *number <= option->most &&
        (!whole || *number == floor(*number)))
        return true;
    return fail(failure, STATUS_BAD_INPUT, "%s must be a %snumber from %.10g to %.10g, not \"%s\"",
                option->name, whole ? "whole " : "", option->least, option->most, text);
}

bool option_set(const Option *option, const char *text, void *settings, Failure *failure)
{
    union {
        bool flag;
        int integer;
        double number;
        uint64_t size;
        const char *text;
    } unused;
    void *target = settings ? (char *)settings + option->offset : (void *)&unused;
    double number = 0;
    uint64_t size = 0;
    int position = 0;
    switch (option->type) {
    case OPTION_FLAG:
        position = choice_position("false|true", text);
        if (position < 0)
            return fail(failure, STATUS_BAD_INPUT, "%s must be true or false, not \"%s\"", option->name,
                        text);
        *(bool *)target = position;
        break;
    case OPTION_INTEGER:
        if (!parse_number(option, text, &number, failure))
            return false;
        *(int *)target = (int)number;
        break;
    case OPTION_NUMBER:
        return parse_number(option, text, target, failure);
    case OPTION_SIZE:
        if (!size_parse(text, &size) || (double)size < option->least || (double)size > option->most)
            return fail(failure, STATUS_BAD_INPUT, "%s must be a size from %s to %s, not \"%s\"",
                        option->name, size_text(option->least).text, size_text(option->most).text, text);
        *(uint64_t *)target = size;
        break;
    case OPTION_TEXT:
        *(const char **)target = text;
        break;
    case OPTION_CHOICE:
        position = choice_position(option->choices, text);
        if (position < 0)
            return fail(failure, STATUS_BAD_INPUT, "%s must be one of %s, not \"%s\"", option->name,
                        option->choices, text);
        *(int *)target = position;
        break;
    }
    return true;
}

bool options_parse(const Option *table, int argc, char **argv, void *settings, Failure *failure)
{
    for (const Option *option = table; option->name; option++)
        if (option->fallback && !option_set(option, option->fallback, settings, failure))
            return false;
    for (int i = 1; i < argc; i++) {
        size_t length = strcspn(argv[i], "=");
        const Option *option = option_of_argument(table, argv[i]);
        if (!option)
            return fail(failure, STATUS_BAD_INPUT, "unknown option %s; --help lists them", argv[i]);
        const char *text = "true";
        if (argv[i][length])
            text = argv[i] + length + 1;
        else if (option->type != OPTION_FLAG)
            text = ++i < argc ? argv[i] : NULL;
        if (!text)
            return fail(failure, STATUS_BAD_INPUT, "--%s needs a value", option->name);
        if (!option_set(option, text, settings, failure))
            return false;
    }
    return true;
}

void options_print_help(const Option *table, FILE *out)
{
    for (; table->name; table++) {
        fprintf(out, "  --%-18s %s", table->name, table->help);
        if (table->choices)
            fprintf(out, ": %s", table->choices);
        if (table->fallback)
            fprintf(out, " (default %s)", table->fallback);
        fputc('\n', out);
    }
}
