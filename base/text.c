/* Formats short texts, orders strings and finds line ends. */
#include "base/text.h"

#include <stdbool.h>
#include <string.h>

#define ELLIPSIS "\u2026"

Text text_of(const char *format, ...)
{
    Text text;
    va_list arguments;
    va_start(arguments, format);
    int length = g_vsnprintf(text.text, sizeof text.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof text.text) {
        char *end = g_utf8_find_prev_char(text.text, text.text + sizeof text.text - strlen(ELLIPSIS));
        g_strlcpy(end ? end : text.text, ELLIPSIS, sizeof ELLIPSIS);
    }
    return text;
}

int text_order(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

size_t text_line_length(const char *line)
{
    size_t length = strcspn(line, "\r\n");
    return length + (line[length] == '\r' && line[length + 1] == '\n' ? 2 : line[length] != '\0');
}

static bool is_unprintable(gunichar character)
{
    return !g_unichar_validate(character) || g_unichar_iscntrl(character) || character == 0x2028 ||
           character == 0x2029 || character == 0xFFFE || character == 0xFFFF;
}

static char *replaced(const char *text, const char *forbidden, char stand_in)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at;) {
        gunichar character = g_utf8_get_char_validated(at, -1);
        const char *next = g_unichar_validate(character) ? g_utf8_next_char(at) : at + 1;
        if (is_unprintable(character) || strchr(forbidden, *at))
            g_string_append_c(plain, stand_in);
        else
            g_string_append_len(plain, at, next - at);
        at = next;
    }
    return g_string_free(plain, FALSE);
}

char *text_plain(const char *text, const char *forbidden)
{
    return replaced(text, forbidden, '_');
}

char *text_printable(const char *text)
{
    return replaced(text, "", ' ');
}

char *text_substitute(const char *text, const char *old, const char *replacement)
{
    g_auto(GStrv) parts = g_strsplit(text, old, -1);
    return g_strjoinv(replacement, parts);
}
