/* What readers and listings share on plain strings. */
#ifndef RAFTER_TEXT_H
#define RAFTER_TEXT_H

#include <stddef.h>

/* Orders an array of string pointers, for qsort and g_ptr_array_sort. */
int text_order(const void *a, const void *b);

/* The bytes up to the next line's start. A line ends in LF, CRLF or CR. */
size_t text_line_length(const char *line);

#endif
