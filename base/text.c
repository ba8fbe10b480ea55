/* Formats short texts, orders strings and finds line ends. */
#include "base/text.h"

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

char *text_plain(const char *text, const char *forbidden)
{
    char *plain = g_strdup(text);
    for (char *at = plain; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr(forbidden, *at))
            *at = '_';
    return plain;
}
