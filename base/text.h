/* Short texts for people, and what readers and listings share on plain strings. */
#ifndef RAFTER_TEXT_H
#define RAFTER_TEXT_H

#include <glib.h>

/* A label, a title or a word, short enough to pass by value. */
typedef struct {
    char text[256];
} Text;

/* What does not fit gives way to an ellipsis, after a whole character. */
G_GNUC_PRINTF(1, 2) Text text_of(const char *format, ...);

/* Users' text on one line that XML and YAML can hold: control characters, line separators, U+FFFE, U+FFFF and
 * bytes that are not UTF-8 become spaces. */
char *text_printable(const char *text);

/* For a place that has no escapes: the same, and the ASCII characters in `forbidden`, become "_". */
char *text_plain(const char *text, const char *forbidden);

/* With every `old` replaced. */
char *text_substitute(const char *text, const char *old, const char *replacement);

/* Orders an array of string pointers, for qsort and g_ptr_array_sort. */
int text_order(const void *a, const void *b);

/* The bytes up to the next line's start. A line ends in LF, CRLF or CR. */
size_t text_line_length(const char *line);

#endif
