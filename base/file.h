/* The one way in and out for whole text files. */
#ifndef RAFTER_FILE_H
#define RAFTER_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Opens a file, a pipe or a terminal that holds at most `most_bytes`. Anything else is bad input. */
FILE *file_open(const char *path, uint64_t most_bytes, GError **error);

/* Directly after the last read of such a stream: fails if that did, as it does past a pipe's limit. */
bool file_check_read(FILE *file, const char *path, uint64_t most_bytes, GError **error);

/* Refuses, and names, an archive, a document or a program by its first bytes. */
bool file_check_not_binary(const char *start, const char *path, GError **error);

/* The text of such a file, which must be UTF-8, without its byte-order mark. */
char *file_read_text(const char *path, uint64_t most_bytes, GError **error);

/* The same for a job's captured output, to which any program may have added any bytes: those that are
   not UTF-8, and NUL, become U+FFFD. */
char *file_read_output(const char *path, uint64_t most_bytes, GError **error);

/* Enough of a regular file to tell what it is, as UTF-8. NULL for anything else, so a pipe loses nothing. */
char *file_start(const char *path);

/* Whether both exist and are one file, under whatever names and links. */
bool file_is_same(const char *path, const char *other);

/* True for /dev/stdin, /dev/fd/63 and their like, which say nothing of a file's name or folder. */
bool file_is_descriptor(const char *path);

/* The name without its folder and ending; "piped" for a descriptor. */
char *file_stem(const char *path);

/* For a path that the user did not name: true if it is free, or an empty file, or a file whose start
 * matches `pattern`, a regular expression by which Rafter knows its own. */
bool file_is_ours(const char *path, const char *pattern);

/* Replaces the file atomically: a reader finds the old text or the new, never a part. A symbolic link is
 * followed, and the file keeps its mode. */
bool file_write(const char *path, const char *text, size_t bytes, GError **error);

/* Removes a folder of Rafter's own, with the files in it. */
void file_remove_folder(const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#endif
