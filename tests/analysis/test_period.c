/* The iteration in made-up sequences of bursts. */
#include "analysis/phases/period.h"
#include "tests/support/unit.h"

/* On a host that starts fast, the long burst falls into a phase of its own at first. */
static void the_order_is_that_of_the_usual_iteration(void **state)
{
    enum { USUAL, FAST, SHORT };
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    double now = 0;
    for (int iteration = 0; iteration < 200; iteration++) {
        Step first = {now, 0.1, SHORT};
        Step second = iteration < 40 ? (Step){now + 0.1, 1.3, FAST} : (Step){now + 0.1, 2.2, USUAL};
        g_array_append_val(steps, first);
        g_array_append_val(steps, second);
        now = second.start + second.seconds;
    }
    Period period = period_find(steps);
    assert_near(period.seconds, 2.3, 1e-9);
    assert_int_equal(period.steps, 2);
    assert_int_equal(period.order[0], SHORT);
    assert_int_equal(period.order[1], USUAL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_order_is_that_of_the_usual_iteration)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
