/* Machines that people type from a spec sheet or a paper. docs/reference-machines.md describes the form. */
#ifndef RAFTER_SPEC_SHEET_H
#define RAFTER_SPEC_SHEET_H

#include "model/machine.h"

/* `name` is the machine's, unless the text gives one. */
Machine *spec_sheet_parse(const char *text, const char *name, Vocabulary *vocabulary, GError **error);

#endif
