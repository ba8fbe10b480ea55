/* Tells what a text is, so that a refusal can name a file that was given to the wrong command. */
#ifndef RAFTER_TEXT_KINDS_H
#define RAFTER_TEXT_KINDS_H

#include <stdbool.h>

typedef struct {
    const char *name;    /* completes "this is ..." */
    const char *use;     /* a clause on what reads it */
    const char *pattern; /* matches in any letter case, with ^ at the start of each line */
} TextKind;

extern const TextKind text_kind_machine, text_kind_spec_sheet;

/* Formats of rafter import that the readers of points name too. */
#define IMPORT_USE "rafter import makes a machine.json of it"
extern const TextKind text_kind_imb, text_kind_nccl, text_kind_babelstream, text_kind_stream, text_kind_hpl,
    text_kind_clpeak, text_kind_kerncraft;

/* Looks at no more than the first few MiB. */
bool text_matches(const char *text, const char *pattern);

/* One of Rafter's own files, points, or another tool's; NULL when it cannot be told. */
const TextKind *text_kind_of(const char *text);

#endif
