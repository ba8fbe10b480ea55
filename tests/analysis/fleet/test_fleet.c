/* Slow nodes in made-up fleets, over many seeds. */
#include "tests/analysis/fleet/trials.h"
#include "tests/support/unit.h"

static void check_flawless(FleetTrial trial, guint32 seeds)
{
    Tally tally = try_fleets(trial, seeds);
    assert_int_equal(tally.planted, trial.slow * (int)seeds);
    assert_int_equal(tally.missed, 0);
    assert_int_equal(tally.false_alarms, 0);
}

static void of_200_nodes_all_with_a_fault_are_named_and_no_other(void **state)
{
    check_flawless((FleetTrial){.nodes = 200, .slow = 8, .scatter = 0.015, .fault = 0.15}, 60);
}

static void wide_ranges_hide_nothing_where_the_nodes_agree(void **state)
{
    check_flawless((FleetTrial){.nodes = 200, .slow = 8, .scatter = 0.015, .fault = 0.15, .reach = 0.25}, 10);
}

static void many_slow_nodes_do_not_hide_each_other(void **state)
{
    check_flawless(
        (FleetTrial){.nodes = 200, .slow = 80, .scatter = 0.015, .fault = 0.15, .is_one_figure = TRUE}, 10);
}

static void a_wide_scatter_is_no_fault(void **state)
{
    check_flawless((FleetTrial){.nodes = 200, .scatter = 0.05}, 10);
}

static void small_groups_find_a_large_fault(void **state)
{
    for (int nodes = 2; nodes <= 9; nodes++)
        check_flawless((FleetTrial){.nodes = nodes, .slow = 1, .scatter = 0.015, .fault = 0.3}, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(of_200_nodes_all_with_a_fault_are_named_and_no_other),
        cmocka_unit_test(wide_ranges_hide_nothing_where_the_nodes_agree),
        cmocka_unit_test(many_slow_nodes_do_not_hide_each_other),
        cmocka_unit_test(a_wide_scatter_is_no_fault),
        cmocka_unit_test(small_groups_find_a_large_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
