/* Styles for a chart that is written in gnuplot's commands, and not made of panels. */
#include <string.h>

#include "plots/restyle.h"
#include "tests/support/unit.h"

static Chart *plain_chart(void)
{
    Chart *chart = chart_new("plain", "Its own", "");
    chart_command(chart, "set title %s\nplot x", chart_quote(chart->title).text);
    return chart;
}

static void it_takes_a_size_and_a_title(void **state)
{
    g_autoptr(Chart) chart = plain_chart();
    assert_true(chart_restyle(
        chart, &(ChartStyle){.width = 240, .height = 120, .font_size = 8, .title = "Mine"}, NULL));
    assert_int_equal(chart->width, 360);
    assert_int_equal(chart->height, 180);
    assert_string_equal(chart->script->str, "set title \"Mine\"\nplot x\n");
}

static void it_refuses_a_range(void **state)
{
    g_autoptr(Chart) chart = plain_chart();
    g_autoptr(GError) error = NULL;
    assert_false(chart_restyle(chart, &(ChartStyle){.xrange = "1:2"}, &error));
    assert_non_null(strstr(error->message, "takes no --xrange"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_a_size_and_a_title),
        cmocka_unit_test(it_refuses_a_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
