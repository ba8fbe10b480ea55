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

/* Looks at no more than the first few MiB. */
bool text_matches(const char *text, const char *pattern);

/* One of Rafter's own files, points, or a benchmark that nothing reads; NULL when it cannot be told. */
const TextKind *text_kind_of(const char *text);

#endif
