/* Works on logarithms throughout. The curves are averaged into one falling profile, and a step is a peak in
 * how much that profile falls within one octave. A slope falls alike everywhere, so it makes no peak. */
#include "fit/steps.h"

#include <math.h>

#include "base/statistics.h"

enum { GRID_PER_OCTAVE = 16, HALF_WINDOW = GRID_PER_OCTAVE / 2, MOST_GRID = 64 * GRID_PER_OCTAVE };
/* How far a peak must rise above its surroundings: absolutely, against the scatter, and against its own
 * height. */
#define LEAST_PROMINENCE 0.05
#define PROMINENCE_PER_SCATTER 4.0
#define LEAST_PROMINENT_PART 0.4
/* A step ends where the fall has come this near to its surroundings'. */
#define FOOT 0.25

typedef struct {
    double start; /* log2 of the first size */
    int count;
    double level[MOST_GRID], fall[MOST_GRID]; /* fall is set from HALF_WINDOW to count - HALF_WINDOW */
} Profile;

static Curve *logarithms(const Curve *curve)
{
    Curve *logs = curve_new(UNIT_COUNT, UNIT_COUNT);
    for (guint i = 0; i < curve->points->len; i++) {
        Point point = curve_point(curve, i);
        bool repeats = logs->points->len > 0 && log2(point.x) <= curve_point(logs, logs->points->len - 1).x;
        if (point.x >= 1 && point.y > 0 && isfinite(point.y) && !repeats)
            curve_add(logs, log2(point.x), log(point.y));
    }
    return logs;
}

static double between(Point left, Point right, double x)
{
    return left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x);
}

static void add_residuals(const Curve *logs, GArray *residuals)
{
    for (guint i = 1; i + 1 < logs->points->len; i++) {
        Point point = curve_point(logs, i);
        numbers_add(residuals,
                    fabs(point.y - between(curve_point(logs, i - 1), curve_point(logs, i + 1), point.x)));
    }
}

/* The median of three removes lone outliers and leaves edges sharp. A disturbance only ever lowers a rate,
 * and so does loop overhead at the smallest sizes, so each point then rises to the highest that follows it.
 */
static void make_falling(Curve *logs)
{
    Point *points = &g_array_index(logs->points, Point, 0);
    double before = points[0].y;
    for (guint i = 1; i + 1 < logs->points->len; i++) {
        double own = points[i].y, after = points[i + 1].y;
        points[i].y = fmax(fmin(before, own), fmin(fmax(before, own), after));
        before = own;
    }
    for (guint i = logs->points->len - 1; i > 0; i--)
        points[i - 1].y = fmax(points[i - 1].y, points[i].y);
}

static void add_to_profile(Profile *profile, const Curve *logs, double weight)
{
    guint right = 1;
    for (int i = 0; i < profile->count; i++) {
        double x = CLAMP(profile->start + (double)i / (double)GRID_PER_OCTAVE, curve_point(logs, 0).x,
                         curve_point(logs, logs->points->len - 1).x);
        while (curve_point(logs, right).x < x)
            right++;
        profile->level[i] += weight * between(curve_point(logs, right - 1), curve_point(logs, right), x);
    }
}

static void build_profile(Profile *profile, const GPtrArray *all_logs)
{
    double end = -INFINITY;
    profile->start = INFINITY;
    for (guint i = 0; i < all_logs->len; i++) {
        const Curve *logs = all_logs->pdata[i];
        profile->start = fmin(profile->start, curve_point(logs, 0).x);
        end = fmax(end, curve_point(logs, logs->points->len - 1).x);
    }
    profile->count = (int)fmin(MOST_GRID, (end - profile->start) * (double)GRID_PER_OCTAVE + 1);
    for (guint i = 0; i < all_logs->len; i++)
        add_to_profile(profile, all_logs->pdata[i], 1.0 / all_logs->len);
    for (int i = HALF_WINDOW; i < profile->count - HALF_WINDOW; i++)
        profile->fall[i] = profile->level[i - HALF_WINDOW] - profile->level[i + HALF_WINDOW];
}

static bool has_fall(const Profile *profile, int i)
{
    return i >= HALF_WINDOW && i < profile->count - HALF_WINDOW;
}

/* The least fall on one side of `peak` before a higher one. Of equal peaks, the first counts as the higher.
 */
static double valley(const Profile *profile, int peak, int direction)
{
    double least = profile->fall[peak];
    for (int i = peak + direction; has_fall(profile, i); i += direction) {
        if (profile->fall[i] > profile->fall[peak] ||
            (direction < 0 && profile->fall[i] == profile->fall[peak]))
            break;
        least = fmin(least, profile->fall[i]);
    }
    return least;
}

static int foot(const Profile *profile, int peak, int direction)
{
    double floor = valley(profile, peak, direction);
    int i = peak;
    while (has_fall(profile, i + direction) &&
           profile->fall[i] > floor + FOOT * (profile->fall[peak] - floor))
        i += direction;
    return i;
}

static Step step_at(const Profile *profile, int peak)
{
    int top = foot(profile, peak, -1), bottom = foot(profile, peak, 1), i = top;
    double half_way = (profile->level[top] + profile->level[bottom]) / 2;
    while (i + 1 < bottom && profile->level[i + 1] > half_way)
        i++;
    double fall = profile->level[i] - profile->level[i + 1];
    double position = i + (fall > 0 ? (profile->level[i] - half_way) / fall : 0);
    return (Step){.size = exp2(profile->start + position / (double)GRID_PER_OCTAVE),
                  .drop = 1 - exp(profile->level[bottom] - profile->level[top]),
                  .onset = exp2(profile->start + (double)top / (double)GRID_PER_OCTAVE)};
}

GArray *steps_find(const GPtrArray *curves, double *scatter)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GPtrArray) all_logs = g_ptr_array_new_with_free_func((GDestroyNotify)curve_free);
    g_autoptr(GArray) residuals = numbers_new();
    for (guint i = 0; i < curves->len; i++) {
        g_autoptr(Curve) logs = logarithms(curves->pdata[i]);
        if (logs->points->len < 3)
            continue;
        add_residuals(logs, residuals);
        make_falling(logs);
        g_ptr_array_add(all_logs, g_steal_pointer(&logs));
    }
    *scatter = residuals->len ? numbers_median(residuals) : 0;
    if (all_logs->len == 0)
        return steps;

    g_autofree Profile *profile = g_new0(Profile, 1);
    build_profile(profile, all_logs);
    double noise = *scatter / sqrt(all_logs->len),
           least = fmax(LEAST_PROMINENCE, PROMINENCE_PER_SCATTER * noise);
    for (int i = HALF_WINDOW; has_fall(profile, i); i++) {
        double prominence = profile->fall[i] - fmax(valley(profile, i, -1), valley(profile, i, 1));
        if (prominence >= least && prominence >= LEAST_PROMINENT_PART * profile->fall[i]) {
            Step step = step_at(profile, i);
            step.clarity = noise > 0 ? prominence / noise : INFINITY;
            g_array_append_val(steps, step);
        }
    }
    return steps;
}
