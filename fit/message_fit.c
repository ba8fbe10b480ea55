/* Constrained least squares on relative error, with the breaks found by dynamic programming. */
#include "fit/message_fit.h"

#include <math.h>

#include "base/statistics.h"
#include "model/message_curve.h"

/* The work grows with the cube of the count, so a denser curve is thinned evenly. */
enum { MOST_POINTS = 192 };
/* Where time does not rise with size, the largest message is still charged this part of it, which keeps B
 * finite. */
#define LEAST_TRANSFER_SHARE 1e-3
/* No break is worth adding to explain relative errors below this. */
#define NOISE_FLOOR 0.005

typedef struct {
    Point at[MOST_POINTS];
    int count;
} Points;

/* The normal equations of L a + b / B = 1, where a = 1/T and b = n/T. */
typedef struct {
    double count, a, b, aa, ab, bb;
    double least_slope;
} Sums;

typedef struct {
    double latency, slope, squared_error;
} Line;

/* The best way to cover the points before some end with some number of segments. */
typedef struct {
    double squared_error;
    int first; /* of the last segment */
    Line line;
} Cover;

/* Points must come by rising size. */
static void sums_add(Sums *sums, Point point)
{
    double a = 1 / point.y, b = point.x / point.y;
    sums->count++;
    sums->a += a;
    sums->b += b;
    sums->aa += a * a;
    sums->ab += a * b;
    sums->bb += b * b;
    sums->least_slope = LEAST_TRANSFER_SHARE * point.y / fmax(point.x, 1);
}

static Line line_with(const Sums *sums, double latency, double slope)
{
    double error = sums->count - 2 * (latency * sums->a + slope * sums->b) + latency * latency * sums->aa +
                   2 * latency * slope * sums->ab + slope * slope * sums->bb;
    return (Line){latency, slope, fmax(error, 0)};
}

/* The error is convex, so when the free optimum breaks a bound, the best line lies on one of the two. */
static Line best_line(const Sums *sums)
{
    double determinant = sums->aa * sums->bb - sums->ab * sums->ab, least = sums->least_slope;
    double latency = (sums->a * sums->bb - sums->b * sums->ab) / determinant;
    double slope = (sums->b * sums->aa - sums->a * sums->ab) / determinant;
    if (determinant > 0 && latency >= 0 && slope >= least)
        return line_with(sums, latency, slope);
    Line flat = line_with(sums, fmax(0, (sums->a - least * sums->ab) / sums->aa), least);
    Line through_zero = line_with(sums, 0, fmax(least, sums->b / sums->bb));
    return flat.squared_error <= through_zero.squared_error ? flat : through_zero;
}

static void find_covers(const Points *points, int most_segments, Cover covers[][MOST_POINTS + 1])
{
    for (int segments = 0; segments <= most_segments; segments++)
        for (int end = 0; end <= points->count; end++)
            covers[segments][end] = (Cover){.squared_error = segments == 0 && end == 0 ? 0 : INFINITY};
    /* Leaving a size out of the shortest curve leaves two. */
    int least_sizes = MIN(LEAST_SEGMENT_SIZES, points->count);
    for (int first = 0; first < points->count; first++) {
        Sums sums = {0};
        for (int end = first + 1; end <= points->count; end++) {
            sums_add(&sums, points->at[end - 1]);
            if (end - first < least_sizes)
                continue;
            Line line = best_line(&sums);
            for (int segments = 1; segments <= most_segments; segments++) {
                double error = covers[segments - 1][first].squared_error + line.squared_error;
                if (error < covers[segments][end].squared_error)
                    covers[segments][end] = (Cover){error, first, line};
            }
        }
    }
}

/* Schwarz's criterion. Each segment costs three parameters: its start, L and B. */
static double criterion(double squared_error, int segments, int count)
{
    return count * log(squared_error / count + NOISE_FLOOR * NOISE_FLOOR) + 3 * segments * log(count);
}

static Segments best_segments(const Points *points, int most_segments)
{
    Cover covers[MOST_SEGMENTS + 1][MOST_POINTS + 1];
    find_covers(points, most_segments, covers);
    int end = points->count;
    Segments best = {.count = 1};
    for (int count = 2; count <= most_segments; count++)
        if (criterion(covers[count][end].squared_error, count, end) <
            criterion(covers[best.count][end].squared_error, best.count, end))
            best.count = count;
    for (int position = best.count - 1; position >= 0; position--) {
        const Cover *cover = &covers[position + 1][end];
        end = cover->first;
        best.segments[position] =
            (Segment){position ? points->at[end].x : 0, cover->line.latency, 1 / cover->line.slope};
    }
    return best;
}

static double error_when_left_out(const Points *points, int left_out, int most_segments)
{
    Points others = {.count = 0};
    for (int i = 0; i < points->count; i++)
        if (i != left_out)
            others.at[others.count++] = points->at[i];
    Segments segments = best_segments(&others, most_segments);
    return fabs(segments_seconds(&segments, points->at[left_out].x) / points->at[left_out].y - 1);
}

static Points usable_points(const Curve *times)
{
    Points points = {.count = 0};
    guint stride = times->points->len / MOST_POINTS + 1;
    for (guint i = (times->points->len - 1) % stride; i < times->points->len; i += stride) {
        Point point = curve_point(times, i);
        if (point.x >= 0 && point.y > 0 && isfinite(point.x + point.y))
            points.at[points.count++] = point;
    }
    return points;
}

bool message_fit(const Curve *times, int most_segments, MessageFit *fit)
{
    Points points = usable_points(times);
    if (points.count < LEAST_SEGMENT_SIZES)
        return false;
    most_segments = CLAMP(most_segments, 1, MOST_SEGMENTS);
    g_autoptr(GArray) errors = numbers_new();
    for (int i = 0; i < points.count; i++)
        numbers_add(errors, error_when_left_out(&points, i, most_segments));
    *fit = (MessageFit){best_segments(&points, most_segments), numbers_median(errors),
                        numbers_quantile(errors, 1), most_segments == 1};
    return true;
}

void message_curve_errors(const Curve *times, double *median, double *worst)
{
    g_autoptr(GArray) errors = numbers_new();
    for (guint i = 0; i < times->points->len; i++) {
        g_autoptr(Curve) neighbours = curve_new(times->x_unit, times->y_unit);
        for (guint k = i > 0 ? i - 1 : 0; k <= i + 1 && k < times->points->len; k++)
            if (k != i)
                curve_add(neighbours, curve_point(times, k).x, curve_point(times, k).y);
        numbers_add(
            errors,
            fabs(message_curve_seconds(neighbours, curve_point(times, i).x) / curve_point(times, i).y - 1));
    }
    *median = numbers_median(errors);
    *worst = numbers_quantile(errors, 1);
}

double message_half_bandwidth_size(const Segments *segments)
{
    const Segment *last = &segments->segments[segments->count - 1];
    double half = last->bandwidth / 2;
    for (const Segment *segment = segments->segments; segment < last; segment++) {
        double bytes = fmax(segment->from, half * segment->latency / (1 - half / segment->bandwidth));
        if (segment->bandwidth > half && bytes < segment[1].from)
            return bytes;
    }
    return fmax(last->from, last->latency * last->bandwidth);
}
