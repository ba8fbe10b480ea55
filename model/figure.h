/* One fitted or stated number, with how far it can be trusted. */
#ifndef RAFTER_MODEL_FIGURE_H
#define RAFTER_MODEL_FIGURE_H

#include "model/vocabulary.h"

/* From best to worst. VERDICT_NONE is for figures that Rafter has no samples of. */
typedef enum { VERDICT_NONE, VERDICT_STABLE, VERDICT_NOISY, VERDICT_UNRESOLVED } Verdict;

typedef enum {
    SOURCE_MEASURED,
    SOURCE_TOPOLOGY, /* taken from what the system reports */
    SOURCE_INFERRED, /* measured, but named by its position, with no topology to hold it against */
    SOURCE_IMPORTED,
    SOURCE_SPEC,
    SOURCE_PUBLISHED,
    SOURCE_SET /* given with --set */
} Source;

/* The words in machine.json, by enumerator and ending with NULL. */
extern const char *const verdict_names[], *const source_names[], *const counting_names[];

/* Beyond key, value and unit, NULL and zero mean "does not apply". */
typedef struct {
    const char *key;
    const KeyRow *row; /* what the key stands for; machine_add sets it */
    double value;      /* in base units; NAN only when unresolved */
    Unit unit;
    Source source;
    Verdict verdict;
    const char *reason; /* why it is not stable, or what else to know; a clause without a full stop */
    const char *label;  /* a name from a user or another tool, shown in place of the key's */
    const char *kernel, *isa;
    Counting counting;
    int threads, ranks;
    bool has_range;      /* an unresolved figure has none, nor has one without samples */
    double low, high;    /* where another run's value should fall */
    double best, median; /* of the samples */
    double spread;       /* the gap between value and median, as a part of the larger */
    double per_cycle;    /* a rate per thread and core cycle; a time in cycles */
    double traffic;      /* the same bandwidth with write-allocate reads added */
    double limit;        /* what the hardware's own attributes allow */
} Figure;

/* Makes the verdict no better than `verdict`. The reason is that of the worst verdict, or of the first such.
 */
void figure_downgrade(Figure *figure, Verdict verdict, const char *reason);

/* The range of a stable figure lies within this part of its value. */
#define STABLE_RANGE 0.10

/* Makes the range hold `other`, and the figure noisy for that reason if it then is too wide for a stable one.
 */
void figure_widen(Figure *figure, double other, const char *reason);

/* Moves the value, and what is in proportion to it. The range then holds the old value and the new. */
void figure_move(Figure *figure, double value, const char *reason);

/* "95 to 104 GB/s", or "-" without a range. */
Text figure_range_text(const Figure *figure);

/* True when its key's row has one of the roles. */
bool figure_is(const Figure *figure, unsigned roles);

/* Its reason, or words that say that there is none. */
const char *figure_reason(const Figure *figure);

#endif
