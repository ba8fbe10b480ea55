/* What the unit tests of application points share. */
#ifndef RAFTER_TESTS_POINTS_H
#define RAFTER_TESTS_POINTS_H

#include <string.h>

#include "formats/points/points.h"
#include "tests/support/unit.h"

static inline Points *parse_with(const char *text, PointsOptions options)
{
    g_autoptr(GError) error = NULL;
    Points *points = points_parse(&(PointsText){"f", text}, 1, &options, &error);
    if (!points)
        fail_msg("%.2000s\n%s", text, error->message);
    return points;
}

static inline Points *parse(const char *text)
{
    return parse_with(text, (PointsOptions){0});
}

static inline void assert_refused(const char *text, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Points) points = points_parse(&(PointsText){"f", text}, 1, NULL, &error);
    if (points || error_status(error) != STATUS_BAD_INPUT || !strstr(error->message, message))
        fail_msg("%.200s\nshould give \"%s\", not \"%s\"", text, message, error ? error->message : "");
}

static inline void assert_noted(const Points *points, const char *part)
{
    for (guint i = 0; i < points->notes->len; i++)
        if (strstr(points->notes->pdata[i], part))
            return;
    fail_msg("none of %u notes holds \"%s\"", points->notes->len, part);
}

/* The only point has that rate, and that intensity at its only level. */
static inline void assert_point(const Points *points, double rate, const char *level, double intensity)
{
    assert_int_equal(points_count(points), 1);
    const AppPoint *point = points_at(points, 0);
    assert_near(point->rate, rate, 1e-9);
    assert_int_equal(point->levels, 1);
    assert_string_equal(point->intensities[0].level, level);
    assert_near(point->intensities[0].value, intensity, 1e-9);
}

#endif
