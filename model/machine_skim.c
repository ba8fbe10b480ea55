/* Reads machine.json without its curves, which Jansson cannot be told to leave out. */
#include <string.h>

#include "model/machine_file.h"

#define CURVES "\"curves\""

/* The closing quote of the string that opens at `at`, or the text's last character. */
static const char *string_end(const char *at)
{
    while (at[1] && *++at != '"')
        at += *at == '\\' && at[1];
    return at;
}

/* The text with an empty object for the curves; NULL where it has none. */
static char *without_curves(const char *text)
{
    const char *last_string = "", *opening = NULL;
    int depth = 0;
    for (const char *at = text; (at = strpbrk(at, "\"{}")); at++) {
        if (*at == '"')
            at = string_end(last_string = at);
        else if (*at == '{' && ++depth == 2 && strncmp(last_string, CURVES, strlen(CURVES)) == 0)
            opening = at;
        else if (*at == '}' && --depth == 1 && opening)
            return g_strdup_printf("%.*s%s", (int)(opening + 1 - text), text, at);
    }
    return NULL;
}

Machine *machine_parse_figures(const char *text, Vocabulary *vocabulary, GError **error)
{
    g_autofree char *shorter = without_curves(text);
    Machine *machine = shorter ? machine_parse(shorter, vocabulary, NULL) : NULL;
    /* An error must name a line of the whole text. */
    return machine ? machine : machine_parse(text, vocabulary, error);
}
