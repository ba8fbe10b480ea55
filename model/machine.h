/* The machine model: every fitted number, curve and matrix under its key, with what produced them. */
#ifndef RAFTER_MACHINE_H
#define RAFTER_MACHINE_H

#include "base/facts.h"
#include "model/curve.h"
#include "model/figure.h"
#include "model/matrix.h"

typedef struct {
    const char *name;
    Vocabulary *vocabulary;
    bool partial;                           /* a suite stopped before its end */
    Facts *provenance;                      /* date, Rafter's version, compilers */
    Facts *settings;                        /* under "suite.option" */
    Facts *hardware;                        /* under keys such as "cpu.model" and "cpu.l1.size" */
    GPtrArray *figures, *curves, *matrices; /* in the order that they were added */
    GPtrArray *notes;                       /* sentences for the user */
    GHashTable *figure_index, *curve_index;
    GStringChunk *texts;
} Machine;

Machine *machine_new(const char *name, Vocabulary *vocabulary);
void machine_free(Machine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)

/* Text that lives as long as the machine, as valid UTF-8. */
G_GNUC_PRINTF(2, 3) const char *machine_text(Machine *machine, const char *format, ...);

/* Copies the figure and its texts under `key`, replacing any that is there, and returns the stored one. A
 * figure whose key names a cell of a matrix sets that cell too. */
Figure *machine_add(Machine *machine, Key key, Figure figure);

/* Frees `figure`, which must be the machine's. Its texts stay valid. */
void machine_remove(Machine *machine, Figure *figure);

/* An empty curve, replacing any with that key. */
Curve *machine_add_curve(Machine *machine, Key key, Unit x_unit, Unit y_unit);

/* The matrix with that key, which is made if there is none. */
Matrix *machine_add_matrix(Machine *machine, Key key, Unit unit, const char *row_name,
                           const char *column_name);

/* Frees the figures that `keeps` turns down, and all curves and matrices, so that many machines fit in
 * memory. */
void machine_keep_only(Machine *machine,
                       bool (*keeps)(const Machine *, const Figure *, char *const *patterns),
                       char *const *patterns);

/* How a note on one slow node begins. */
#define SLOW_NODE_NOTE "Node "

/* A repeated note is kept once. */
G_GNUC_PRINTF(2, 3) void machine_note(Machine *machine, const char *format, ...);

/* NULL when there is none. A key with @threads=N or @ranks=N also finds the figure without that qualifier, if
 * that one was measured on N. */
Figure *machine_figure(const Machine *machine, Key key);
const Curve *machine_curve(const Machine *machine, Key key);
Matrix *machine_matrix(const Machine *machine, Key key);

/* The cell that a key such as cpu.numa.latency@domain=0@memory=1 names, or NULL. */
const MatrixCell *machine_cell(const Machine *machine, Key key);

/* The devices, such as "cpu" and "gpu0", that have a figure with one of the roles; an array that owns them.
 */
GPtrArray *machine_devices(const Machine *machine, unsigned roles);

/* NAN when the figure is missing or has no value. */
double machine_value(const Machine *machine, Key key);

/* True when it was measured on several nodes, so that a key without @node is not one node's own. */
bool machine_is_job(const Machine *machine);

/* A date in ISO 8601, which is UTC unless it says otherwise, in seconds since 1970. NAN for any other text.
 */
double machine_time_of(const char *date);

/* That of its measurement; NAN when it has none. */
double machine_time(const Machine *machine);

/* Such a time in UTC, in a format of g_date_time_format. Empty for NAN. */
Text machine_time_text(double time, const char *format);

#endif
