/* The formats that a machine can be exported to. */
#ifndef RAFTER_FORMATS_EXPORT_WRITERS_H
#define RAFTER_FORMATS_EXPORT_WRITERS_H

#include "formats/export/export.h"

/* How lines are added as a comment at a file's end. `prefix` is NULL where the format has no comments. */
typedef struct {
    const char *opening, *prefix, *closing, *forbidden;
} Comment;

typedef struct {
    const char *name;
    ExportWriter *write;
    bool takes_scope, takes_roof, takes_many;
    Comment comment;
} ExportFormat;

/* In any letter case; NULL when there is none. */
const ExportFormat *export_format_find(const char *name);

/* Runs the format's writer, and ends its text with the doubts. */
bool export_write(const ExportFormat *format, Export *job, GError **error);

/* Parted by commas. */
char *export_format_names(void);

#endif
