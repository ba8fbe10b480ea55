/* The one way in and out for whole text files. */
#ifndef RAFTER_FILE_H
#define RAFTER_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

/* Opens a file, a pipe or a terminal that holds at most `most_bytes`. Anything else is bad input. */
FILE *file_open(const char *path, uint64_t most_bytes, GError **error);

/* The text of such a file, which must be UTF-8, without its byte-order mark. */
char *file_read_text(const char *path, uint64_t most_bytes, GError **error);

/* The same for a job's captured output, to which any program may have added any bytes: those that are
   not UTF-8, and NUL, become U+FFFD. */
char *file_read_output(const char *path, uint64_t most_bytes, GError **error);

/* Replaces the file atomically: a reader finds the old text or the new, never a part. */
bool file_write(const char *path, const char *text, size_t bytes, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#endif
