/* machine.json. docs/formats.md describes it. */
#ifndef RAFTER_MACHINE_FILE_H
#define RAFTER_MACHINE_FILE_H

#include "base/json.h"
#include "model/machine.h"

Machine *machine_parse(const char *text, Vocabulary *vocabulary, GError **error);

/* The same for a reader of figures alone. It passes over the curves unread, which halves the time. */
Machine *machine_parse_figures(const char *text, Vocabulary *vocabulary, GError **error);

bool machine_write(const Machine *machine, const char *path, GError **error);

json_t *machine_to_json(const Machine *machine);
json_t *figure_to_json(const Figure *figure);

#endif
