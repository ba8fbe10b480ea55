/* An application's kernels as points, and their places under a roofline. */
#ifndef RAFTER_POINTS_H
#define RAFTER_POINTS_H

#include "model/mix.h"
#include "model/roofline.h"
#include "model/short_names.h"

enum { POINTS_MOST = 100000, POINT_MOST_LEVELS = 8, LEVEL_NAME_BYTES = 16 };

typedef struct {
    char level[LEVEL_NAME_BYTES]; /* "l2", "dram", "network"; empty for the roofline's chosen level */
    double value;                 /* flop per byte; infinite where no byte was moved */
    Mix mix;                      /* per flop; all 0 where the source does not say */
} Intensity;

/* Which ceiling bounds a point. */
typedef enum { HELD_TO_OWN_PRECISION, HELD_TO_TENSOR, HELD_TO_CHOSEN } HeldTo;

typedef struct {
    const char *name;
    double rate;           /* flop/s; NAN for a kernel that was not timed */
    double flops, seconds; /* NAN where the source gives only a rate */
    Counting counting;     /* COUNTING_NONE where the source does not say */
    const char *precision; /* a static "fp64", "fp32" or "fp16" for most of its flops, or NULL */
    HeldTo held_to;
    bool ran_on_gpu;
    int threads;       /* on one node; 0 where the source does not say */
    double time_share; /* of a profiled program, which sizes its marks; 0 where the source does not say */
    guint earlier;     /* 0, or 1 and the index of the same kernel before a change; a chart joins the two */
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

/* A note is kept once. Only the first few are, and then one that says so. */
G_GNUC_PRINTF(2, 3) void points_note(Points *points, const char *format, ...);

/* NULL counts as no points. */
guint points_count(const Points *points);
const AppPoint *points_at(const Points *points, guint index);

bool point_has_level(const AppPoint *point, const char *level);

/* Does nothing for a level that the point has, or past POINT_MOST_LEVELS. */
void point_add_level(AppPoint *point, const char *level, double intensity);

/* In the points' order, as short_names cuts them. */
GStrv points_short_names(const Points *points, int characters);

/* A precision or a ceiling that the user names comes before a point's own. */
void points_follow_choice(Points *points, const RoofChoice *choice);

/* Gives the points that state no thread count this one. */
void points_assume_threads(Points *points, int threads);

typedef struct {
    const Roof *level;    /* of the levels that the point has bytes for, the one that allows least; or NULL */
    double intensity;     /* at that level; without one, the point's last */
    const Roof *ceiling;  /* the point's own; NULL where the machine has only slower kinds */
    const Roof *binding;  /* `level` or `ceiling`; NULL where that cannot be told, and then the rest is NAN */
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

/* "fp32" for cpu.fp32.fma. */
Text ceiling_precision(const Roof *ceiling);

/* True for the ceilings that points_roofline added for points of other precisions. */
bool ceiling_is_added(const Roof *ceiling, const Roofline *roofline);

/* "FP64", or "FP32 and FP16" with those. */
Text points_precisions_label(const Roofline *roofline);

/* As roofline_new, but what `choice` leaves open follows the points where the machine allows: a GPU's
 * counters select the GPU, and the widest precision among them the ceilings. One ceiling is added for each of
 * their other precisions, and for tensor cores. `points` may be NULL. */
Roofline *points_roofline(const Points *points, const Machine *machine, const RoofChoice *choice,
                          GError **error);

#endif
