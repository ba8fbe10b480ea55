/* What every unit test includes: cmocka, and a comparison of doubles. */
#ifndef RAFTER_TESTS_UNIT_H
#define RAFTER_TESTS_UNIT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static inline void check_near(double actual, double expected, double tolerance, const char *text,
                              const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance * fabs(expected))
        return;
    print_error("%s:%d: %s is %g, not within %g%% of %g\n", file, line, text, actual, tolerance * 100,
                expected);
    _fail(file, line);
}

/* The tolerance is relative. */
#define assert_near(actual, expected, tolerance)                                                             \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

#endif
