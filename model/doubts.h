/* What a reader of some result must know about the figures behind it. */
#ifndef RAFTER_MODEL_DOUBTS_H
#define RAFTER_MODEL_DOUBTS_H

#include <stdio.h>

#include "model/machine.h"

/* An array that owns its sentences. They have no full stop, and each is kept once. */
typedef GPtrArray Doubts;

Doubts *doubts_new(void);

/* These add nothing for a whole run, or for a figure that is stable, without samples or NULL. */
void doubts_add_run(Doubts *doubts, const Machine *machine);
void doubts_add_figure(Doubts *doubts, const Figure *figure);

/* The first few sentences and a count of the rest, one to a line after `prefix`. Characters in `forbidden`,
 * which would end a comment, become "_". */
char *doubts_text(const Doubts *doubts, const char *prefix, const char *forbidden);

void doubts_warn(const Doubts *doubts);

#endif
