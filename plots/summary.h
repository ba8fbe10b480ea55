/* A machine's summary, as tables. */
#ifndef RAFTER_SUMMARY_H
#define RAFTER_SUMMARY_H

#include "model/machine.h"
#include "plots/table.h"

typedef struct {
    const Machine *machine;
    GPtrArray *tables; /* owned; none is empty after summary_end */
    Table *warnings;   /* the last of the tables if it holds anything, and otherwise NULL */
    GArray *doubts;    /* what summary_end turns into warnings */
} Summary;

/* Between these two, the suites add their tables. */
Summary *summary_begin(const Machine *machine);
void summary_end(Summary *summary);
void summary_free(Summary *summary);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)

void summary_print(const Summary *summary, FILE *out);

/* For the suites' files: a new table, which is dropped if it stays empty. */
Table *summary_table(Summary *summary, const char *title, const char *headings);

/* A cell with the figure's value, or "-" when it is missing. */
void summary_value(Table *table, const Figure *figure);

/* A cell with the verdict. A figure that is not stable also gets a warning under `label`. */
void summary_verdict(Summary *summary, Table *table, const char *label, const Figure *figure);

/* The same, after a cell with the range. */
void summary_trust(Summary *summary, Table *table, const char *label, const Figure *figure);

/* Only the warning. */
void summary_warn(Summary *summary, const char *label, const Figure *figure);

#endif
