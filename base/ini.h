/* Reads "key = value" files in sections, as people type them. */
#ifndef RAFTER_INI_H
#define RAFTER_INI_H

#include "base/error.h"

/* Gets the section and key in lower case, and the value without surrounding spaces or quotes. */
typedef bool (*IniVisitor)(const char *section, const char *key, const char *value, void *context,
                           GError **error);

/* Visits each entry in order. A comment starts with # or ; at the start of a line or after a space. A text
 * with no section is an error. */
bool ini_parse(const char *text, IniVisitor visit, void *context, GError **error);

#endif
