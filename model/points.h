/* An application's kernels as points, and their places under a roofline. */
#ifndef RAFTER_POINTS_H
#define RAFTER_POINTS_H

#include "model/roofline.h"

enum { POINTS_MOST = 10000, POINT_MOST_LEVELS = 8, LEVEL_NAME_BYTES = 16 };

typedef struct {
    char level[LEVEL_NAME_BYTES]; /* "l2", "dram", "network"; empty for the roofline's chosen level */
    double value;                 /* flop per byte; infinite where no byte was moved */
} Intensity;

typedef struct {
    const char *name;
    double rate;           /* flop/s; NAN for a kernel that was not timed */
    double flops, seconds; /* NAN where the source gives only a rate */
    Counting counting;     /* COUNTING_NONE where the source does not say */
    const char *precision; /* a static "fp64", "fp32" or "fp16" for most of its flops, or NULL */
    bool ran_on_gpu;
    int levels;
    Intensity intensities[POINT_MOST_LEVELS];
} AppPoint;

typedef struct {
    GArray *all;      /* of AppPoint */
    GPtrArray *notes; /* sentences for the user: what was left out, and why */
    GStringChunk *texts;
} Points;

Points *points_new(void);
void points_free(Points *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Points, points_free)

/* Copies the point and its name. Fails past POINTS_MOST, and for figures that no machine could produce. */
bool points_add(Points *points, AppPoint point, GError **error);

/* Only the first few notes are kept, and then one that says so. */
G_GNUC_PRINTF(2, 3) void points_note(Points *points, const char *format, ...);

/* NULL counts as no points. */
guint points_count(const Points *points);
const AppPoint *points_at(const Points *points, guint index);

bool point_has_level(const AppPoint *point, const char *level);

/* Does nothing for a level that the point has, or past POINT_MOST_LEVELS. */
void point_add_level(AppPoint *point, const char *level, double intensity);

/* The start of a name, on one line, with an ellipsis where it is longer than `characters` (at most 60). */
Text point_short_name(const char *name, int characters);

typedef struct {
    const Roof *level;    /* of the levels that the point has bytes for, the one that allows least; or NULL */
    double intensity;     /* at that level; without one, the point's last */
    const Roof *binding;  /* `level` or the chosen ceiling; NULL without a level, and then the rest is NAN */
    double bound;         /* flop/s */
    double share;         /* rate over bound */
    double gain;          /* bound over rate; NAN above the roof */
    const Roof *exceeded; /* the flag: the ceiling, or a level that counts bytes alike, which it lies above */
    bool counts_otherwise; /* it lies above `level`, which counts bytes in another way */
} Place;

/* Where the user named the roofline's level, only that one counts. Else all do that the point has. */
Place point_place(const AppPoint *point, const Roofline *roofline);

/* The roof that an intensity belongs to, or NULL. DRAM, HBM and "memory" stand in for each other. */
const Roof *intensity_roof(const Intensity *intensity, const Roofline *roofline);

/* As roofline_new, but what `choice` leaves open follows the points where the machine allows: a GPU's
 * counters select the GPU, and FP32 counts the FP32 ceilings. `points` may be NULL. */
Roofline *points_roofline(const Points *points, const Machine *machine, const RoofChoice *choice,
                          GError **error);

#endif
