/* Reads a sample file's lines as JSON records. */
#ifndef RAFTER_FIT_SAMPLE_LINES_H
#define RAFTER_FIT_SAMPLE_LINES_H

#include <stdio.h>

#include "base/json.h"
#include "common/size.h"

#define MOST_SAMPLE_FILE_BYTES (8 * GIB)

/* It may change the record, but not keep it. */
typedef bool RecordVisitor(void *context, json_t *record, GError **error);

/* Visits the records in order, and passes over empty lines and a last line that is cut short. An error gets
 * the file's name and the line's number. */
bool sample_lines_read(FILE *stream, const char *name, RecordVisitor *visit, void *context, GError **error);

#endif
