/* Long names stay apart when they are cut. */
#include <string.h>

#include "model/short_names.h"
#include "tests/support/unit.h"

enum { CHARACTERS = 24 };
#define LONG "a_very_long_part_that_all_have_in_common"

static void a_function_loses_its_namespaces_and_arguments(void **state)
{
    const char *const names[] = {"void lib::detail::launch<app::Advect>(double *, int)", "f(int)",
                                 "two\nlines"};
    g_auto(GStrv) shown = short_names(names, G_N_ELEMENTS(names), CHARACTERS);
    assert_string_equal(shown[0], "launch<Advect>");
    assert_string_equal(shown[1], "f(int)");
    assert_string_equal(shown[2], "two lines");
}

static void a_method_keeps_its_class(void **state)
{
    const char *const names[] = {"md_core::PairCut::compute(int, int)",
                                 "md::NeighbourListWithNewtonOn::build(md::List*) const",
                                 "md::NeighbourListWithNewtonOff::build(md::List*) const",
                                 "(anonymous namespace)::sweep(double*) [clone ._omp_fn.0]",
                                 "solver::fluid::advance(double, double)",
                                 "solver::solid::advance(double, double)"};
    g_auto(GStrv) shown = short_names(names, G_N_ELEMENTS(names), CHARACTERS);
    assert_string_equal(shown[0], "PairCut::compute");
    assert_true(g_str_has_suffix(shown[1], "On::build"));
    assert_true(g_str_has_suffix(shown[2], "Off::build"));
    assert_string_equal(shown[3], "sweep");
    assert_string_equal(shown[4], "fluid::advance");
}

static void only_equal_names_look_alike(void **state)
{
    const char *const names[] = {
        LONG " on node1",  LONG " on node2",
        LONG " on node1",  LONG "(float *)",
        LONG "(double *)", "x::" LONG "()",
        "y::" LONG "()",   LONG "1" LONG "1",
        LONG "1" LONG "2", LONG "2" LONG "1",
        LONG "2" LONG "2", LONG "\u00e4",
        LONG "\u00f6",     LONG,
    };
    g_auto(GStrv) shown = short_names(names, G_N_ELEMENTS(names), CHARACTERS);
    assert_true(g_str_has_suffix(shown[1], "node2"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_true(g_utf8_validate(shown[i], -1, NULL));
        assert_in_range(g_utf8_strlen(shown[i], -1), 1, CHARACTERS);
        for (size_t k = 0; k < i; k++)
            assert_int_equal(g_str_equal(shown[i], shown[k]), g_str_equal(names[i], names[k]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_function_loses_its_namespaces_and_arguments),
        cmocka_unit_test(a_method_keeps_its_class),
        cmocka_unit_test(only_equal_names_look_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
