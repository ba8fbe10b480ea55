/* The formats that a machine can be exported to. */
#ifndef RAFTER_FORMATS_EXPORT_WRITERS_H
#define RAFTER_FORMATS_EXPORT_WRITERS_H

#include "formats/export/export.h"

typedef struct {
    const char *name;
    ExportWriter *write;
    bool takes_scope, takes_roof;
} ExportFormat;

/* In any letter case; NULL when there is none. */
const ExportFormat *export_format_find(const char *name);

/* Parted by commas. */
char *export_format_names(void);

#endif
