/* The machine model: every fitted number and curve under its key, with what produced them. */
#ifndef RAFTER_MACHINE_H
#define RAFTER_MACHINE_H

#include "base/error.h"
#include "base/facts.h"
#include "base/key.h"
#include "base/units.h"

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

typedef enum { COUNTING_NONE, COUNTING_NAMED, COUNTING_TRAFFIC } Counting;

/* The words in machine.json, by enumerator and ending with NULL. */
extern const char *const verdict_names[], *const source_names[], *const counting_names[];

/* Beyond key, value and unit, NULL and zero mean "does not apply". */
typedef struct {
    const char *key;
    double value; /* in base units; NAN only when unresolved */
    Unit unit;
    Source source;
    Verdict verdict;
    const char *reason; /* why it is not stable, or what else to know; a clause without a full stop */
    const char *label;  /* a name from a user or another tool, shown in place of the key's */
    const char *kernel, *isa;
    Counting counting;
    int threads, ranks;
    double best, median; /* of the samples */
    double spread;       /* the gap between value and median, as a part of the larger */
    double per_cycle;    /* a rate per thread and core cycle; a time in cycles */
    double traffic;      /* the same bandwidth with write-allocate reads added */
    double limit;        /* what the hardware's own attributes allow */
} Figure;

typedef struct {
    double x, y; /* y is NAN where it was not measured */
} Point;

typedef struct {
    const char *key;
    Unit x_unit, y_unit;
    GArray *points; /* of Point, by rising x */
} Curve;

typedef struct {
    const char *name;
    bool partial;                /* a suite stopped before its end */
    Facts *provenance;           /* date, Rafter's version, compilers */
    Facts *settings;             /* under "suite.option" */
    Facts *hardware;             /* under keys such as "cpu.model" and "cpu.l1.size" */
    GPtrArray *figures, *curves; /* in the order that they were added */
    GPtrArray *notes;            /* sentences for the user */
    GHashTable *figure_index, *curve_index;
    GStringChunk *texts;
} Machine;

Machine *machine_new(const char *name);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

/* Text that lives as long as the machine, as valid UTF-8. */
G_GNUC_PRINTF(2, 3) const char *machine_text(Machine *machine, const char *format, ...);

/* Copies the figure and its texts under `key`, replacing any that is there, and returns the stored one. */
Figure *machine_add(Machine *machine, Key key, Figure figure);

/* Frees `figure`, which must be the machine's. Its texts stay valid. */
void machine_remove(Machine *machine, Figure *figure);

/* An empty curve, replacing any with that key. */
Curve *machine_add_curve(Machine *machine, Key key, Unit x_unit, Unit y_unit);

/* A repeated note is kept once. */
G_GNUC_PRINTF(2, 3) void machine_note(Machine *machine, const char *format, ...);

/* NULL when there is none. A key with @threads=N or @ranks=N also finds the figure without that qualifier, if
 * that one was measured on N. */
Figure *machine_figure(const Machine *machine, Key key);
const Curve *machine_curve(const Machine *machine, Key key);

/* NAN when the figure is missing or has no value. */
double machine_value(const Machine *machine, Key key);

/* Makes the verdict no better than `verdict`. The reason is that of the worst verdict, or of the first such.
 */
void figure_downgrade(Figure *figure, Verdict verdict, const char *reason);

Curve *curve_new(Unit x_unit, Unit y_unit);
void curve_free(Curve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Curve, curve_free)

/* Keeps the points in order. */
void curve_add(Curve *curve, double x, double y);

static inline Point curve_point(const Curve *curve, guint index)
{
    return g_array_index(curve->points, Point, index);
}

#endif
