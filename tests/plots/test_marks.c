/* A profile's marks: their areas, and the arrows from before a change to after it. */
#include <string.h>

#include "plots/roofline/chart_roofline.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static Chart *chart_of(const Points *points)
{
    g_autoptr(Machine) machine = machine_new("round", suites_vocabulary);
    machine_add(machine, key_of("cpu.fp64.fma"), (Figure){.value = 100e9, .unit = UNIT_FLOPS_PER_SECOND});
    machine_add(machine, key_of("cpu.l2.bandwidth"), (Figure){.value = 400e9, .unit = UNIT_BYTES_PER_SECOND});
    machine_add(machine, key_of("cpu.dram.bandwidth"),
                (Figure){.value = 50e9, .unit = UNIT_BYTES_PER_SECOND});
    g_autoptr(Roofline) roofline = roofline_new(machine, &(RoofChoice){0}, NULL);
    return chart_rooflines((const Roofline *[]){roofline}, 1, points, "marks");
}

static void add(Points *points, AppPoint point, double in_l2, double in_dram)
{
    point_add_level(&point, "l2", in_l2);
    point_add_level(&point, "dram", in_dram);
    assert_true(points_add(points, point, NULL));
}

/* Of the data block with that comment. */
static double cell(const Chart *chart, const char *comment, int row, int column)
{
    const char *block = strstr(chart->data->str, comment);
    assert_non_null(block);
    g_auto(GStrv) rows = g_strsplit(block, "\n", -1), cells = g_strsplit(rows[1 + row], " ", -1);
    return g_ascii_strtod(cells[column], NULL);
}

static guint occurrences(const Chart *chart, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(chart->script->str, text, -1);
    return g_strv_length(parts) - 1;
}

static void area_follows_the_share(void **state)
{
    g_autoptr(Points) points = points_new();
    add(points, (AppPoint){.name = "most", .rate = 8e9, .time_share = 0.72}, 1, 4);
    add(points, (AppPoint){.name = "some", .rate = 2e9, .time_share = 0.08}, 1, 4);
    g_autoptr(Chart) chart = chart_of(points);
    assert_near(cell(chart, "kernels, by DRAM", 0, 2) / cell(chart, "kernels, by DRAM", 1, 2), 3, 1e-3);
    assert_int_equal(occurrences(chart, "area: share of time"), 1);
}

static void a_change_is_joined_at_the_furthest_level_that_both_have(void **state)
{
    g_autoptr(Points) points = points_new();
    add(points, (AppPoint){.name = "streams", .rate = 2e9}, 0.5, 3);
    add(points, (AppPoint){.name = "blocked", .rate = 1e9}, 0.25, 0.5);
    add(points, (AppPoint){.name = "streams", .rate = 9e9, .earlier = 1}, 0.5, 6);
    add(points, (AppPoint){.name = "blocked", .rate = 30e9, .earlier = 2}, 0.25, INFINITY);
    g_autoptr(Chart) chart = chart_of(points);
    assert_near(cell(chart, "before, by DRAM", 0, 0), 3, 1e-9);
    assert_near(cell(chart, "before, by L2", 0, 0), 0.25, 1e-9);
    assert_int_equal(occurrences(chart, " head filled"), 3); /* with the key's */
    assert_int_equal(occurrences(chart, "\"streams\""), 1);
    assert_int_equal(occurrences(chart, "\"blocked\""), 1);
    assert_int_equal(occurrences(chart, "are named") + occurrences(chart, "share of time"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(area_follows_the_share),
        cmocka_unit_test(a_change_is_joined_at_the_furthest_level_that_both_have),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
