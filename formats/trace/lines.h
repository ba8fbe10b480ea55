/* Reads a text line by line, in bounded memory, whether it is compressed with gzip or not. */
#ifndef RAFTER_FORMATS_TRACE_LINES_H
#define RAFTER_FORMATS_TRACE_LINES_H

#include <stdint.h>

#include "base/error.h"

typedef struct LineReader LineReader;

LineReader *line_reader_open(const char *path, GError **error);
void line_reader_free(LineReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineReader, line_reader_free)

/* The next line without its LF or CRLF, valid until the next call; NULL at the end or with an error. */
char *line_reader_next(LineReader *reader, GError **error);

/* Of the line last given, from 1. */
uint64_t line_reader_number(const LineReader *reader);

/* Whether that line was the last and had no line end. */
bool line_reader_is_unended(const LineReader *reader);

/* After the end: whether the compressed stream broke off. */
bool line_reader_was_cut(const LineReader *reader);

#endif
