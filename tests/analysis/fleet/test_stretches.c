/* Lasting changes in made-up histories. */
#include "analysis/history/stretches.h"
#include "tests/analysis/fleet/trials.h"
#include "tests/support/unit.h"

enum { SEEDS = 200, ONE_PERCENT = SEEDS / 100 };

/* Each character is a run: a digit is that many tenths of the usual rate, "." is the usual rate, and "?" is
 * 80% with a range that reaches the usual rate. Returns where the stretches after the first begin. */
static char *cuts_of(const char *runs)
{
    g_autoptr(GArray) observations = g_array_new(FALSE, FALSE, sizeof(Observation));
    for (guint i = 0; runs[i]; i++) {
        double value = runs[i] == '.' ? 1 : runs[i] == '?' ? 0.8 : (runs[i] - '0') / 10.0;
        Observation observation = {log(value), runs[i] == '?' ? 0.3 : 0.05, i, false};
        g_array_append_val(observations, observation);
    }
    double noise = 0;
    g_autoptr(GArray) stretches = stretches_find(observations, &noise);
    GString *cuts = g_string_new(NULL);
    for (guint i = 1; i < stretches->len; i++)
        g_string_append_printf(cuts, "%s%u", i > 1 ? " " : "", g_array_index(stretches, Stretch, i).first);
    return g_string_free(cuts, FALSE);
}

static void exact_histories_are_cut_where_a_level_lasts(void **state)
{
    static const char *const cases[][2] = {
        {".", ""},
        {".5", ""},
        {"..555", ""},
        {"...555", "3"},
        {"5.........", ""},
        {".....5....", ""},
        {".........5", ""},
        {"........55", ""},
        {".......555", "7"},
        {".......357", ""},
        {".....55.....", ""},
        {".....555.....", "5 8"},
        {"......3888888", "7"},
        {"......88838888", "6"},
        {"......999998888877777", "6 11 16"},
        {"..........???", ""},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *cuts = cuts_of(cases[i][0]);
        if (!g_str_equal(cuts, cases[i][1]))
            fail_msg("%s is cut at \"%s\", not at \"%s\"", cases[i][0], cuts, cases[i][1]);
    }
}

static void a_change_among_odd_nights_is_found_and_dated(void **state)
{
    Tally tally = try_histories(
        (HistoryTrial){.runs = 60, .runs_after = 20, .noise = 0.015, .change = -0.1, .odd_share = 0.05},
        SEEDS);
    assert_int_equal(tally.planted, SEEDS);
    assert_int_equal(tally.missed, 0);
    assert_in_range(tally.misdated, 0, ONE_PERCENT);
    assert_int_equal(tally.false_alarms, 0);
}

static void a_change_is_named_on_its_third_night(void **state)
{
    Tally tally =
        try_histories((HistoryTrial){.runs = 30, .runs_after = 3, .noise = 0.015, .change = -0.15}, SEEDS);
    assert_in_range(tally.missed + tally.misdated, 0, ONE_PERCENT);
}

static void a_year_of_noise_has_no_change(void **state)
{
    assert_int_equal(
        try_histories((HistoryTrial){.runs = 365, .noise = 0.015, .odd_share = 0.05}, SEEDS).false_alarms, 0);
    assert_int_equal(
        try_histories((HistoryTrial){.runs = 365, .noise = 0.03, .correlation = 0.6}, SEEDS).false_alarms, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_histories_are_cut_where_a_level_lasts),
        cmocka_unit_test(a_change_among_odd_nights_is_found_and_dated),
        cmocka_unit_test(a_change_is_named_on_its_third_night),
        cmocka_unit_test(a_year_of_noise_has_no_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
