/* A roofline: one device's ceilings and bandwidth roofs, picked out of a machine. */
#ifndef RAFTER_ROOFLINE_H
#define RAFTER_ROOFLINE_H

#include "model/doubts.h"

/* NULL members mean the default: the CPU (else the first GPU), its widest precision, the FMA ceiling (else
 * the peak), DRAM.
 */
typedef struct {
    const char *device; /* "cpu", "gpu0", or a GPU's number */
    const char *precision, *ceiling, *level;
} RoofChoice;

typedef struct {
    Text name;            /* what --ceiling or --level calls it: "fma", "l2", "network" */
    Text label;           /* for a reader: "FP64 FMA", "L2" */
    const Figure *figure; /* the machine's */
    double value;
    bool is_link; /* a network, a host link or a file system: its intensity is flop per byte moved over it */
} Roof;

typedef struct {
    const Machine *machine;
    Text device, precision;
    GArray *ceilings, *levels;   /* of Roof, highest first */
    const Roof *ceiling, *level; /* the chosen ones */
    bool level_is_named;         /* by the user, and not the default */
} Roofline;

/* NULL, with an error that names what is missing, unless the machine has a ceiling and a level. */
Roofline *roofline_new(const Machine *machine, const RoofChoice *choice, GError **error);
void roofline_free(Roofline *roofline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roofline, roofline_free)

/* False where a loop would be held against main memory by default, and that is unresolved. The level that
 * stands in for it is good for a chart only. */
bool roofline_check_memory(const Roofline *roofline, GError **error);

/* Adds the doubts on the run, and on the chosen roofs or on all. */
void roofline_add_doubts(const Roofline *roofline, bool all_roofs, Doubts *doubts);

/* NULL when `roofs` has none of that name, in any letter case. */
const Roof *roofs_find(const GArray *roofs, const char *name);

/* The highest, the peak, the FMA ceiling and a library's: those that a picture of one machine starts with. */
bool roofline_is_main_ceiling(const Roofline *roofline, const Roof *ceiling);

/* The intensity, in flop per byte, at which the chosen level meets the chosen ceiling. */
double roofline_ridge_point(const Roofline *roofline);

/* "L1", "DRAM", "FMA", "without FMA": a key's word as a reader knows it. */
Text roof_word_label(const char *word);

/* "L1 bandwidth", "gpu0 FP64 peak": a headline figure or a level's roof as a reader knows it. */
Text figure_title(const Figure *figure);

#endif
