/* Writes a sample file: JSON Lines, one flushed record per line. docs/formats.md lists the records. */
#ifndef RAFTER_WRITER_H
#define RAFTER_WRITER_H

#include <stdio.h>

#include "common/failure.h"
#include "common/options.h"
#include "common/records.h"

/* A zeroed writer discards everything, which is what ranks other than 0 hold. */
typedef struct {
    FILE *file;
    const char *path;
    const char *host;
    int error; /* errno of the first failed write */
    int cases; /* how many have been numbered */
    long records;
} Writer;

/* Creates `path`, which must not exist ("-" is standard output), and writes the header with the values
 * of `settings`. `table` may be NULL. `path` and `host` must outlive the writer. */
bool writer_open(Writer *writer, const char *path, const char *host, const char *suite, const Option *table,
                 const void *settings, Failure *failure);

/* False once a write has failed. */
bool writer_check(const Writer *writer, Failure *failure);

/* Closes the file, with an end record if the run is `complete`. */
bool writer_close(Writer *writer, bool complete, Failure *failure);

/* A record is record_begin, any members, then record_end. A NULL host is the writer's own; NULL text
 * is left out. */
void record_begin(Writer *writer, const char *type, const char *host);
void record_text(Writer *writer, const char *name, const char *text);
void record_number(Writer *writer, const char *name, double number);
void record_numbers(Writer *writer, const char *name, const double *numbers, size_t count);
void record_end(Writer *writer);

/* A sentence that the user sees among the run's notes. */
__attribute__((format(printf, 2, 3))) void record_note(Writer *writer, const char *format, ...);

#endif
