/* Fits the samples that a release stored, and holds the result against the suites' descriptors. */
#include "plots/chart.h"
#include "suites/fit.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static int position_of(const char *name)
{
    int position = 0;
    while (suites[position] && g_strcmp0(suites[position]->name, name) != 0)
        position++;
    return position;
}

/* A fit may add thread counts to an earlier suite's keys, as the memory suite's scaling does. */
static void check_suite(const Suite *suite, const char *path)
{
    g_autoptr(Samples) samples = samples_read(path, suites_vocabulary, NULL);
    g_autoptr(Machine) machine = fit_samples(samples, NULL);
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        KeyEntry entry = vocabulary_find(suites_vocabulary, figure->key);
        if (!figure->row || figure->row != entry.row || position_of(entry.suite) > position_of(suite->name))
            fail_msg("%s has no row of its unit in the %s suite", figure->key, suite->name);
    }
    for (guint i = 0; i < machine->curves->len; i++) {
        const Curve *curve = machine->curves->pdata[i];
        KeyEntry entry = vocabulary_find_curve(suites_vocabulary, curve->key);
        if (entry.table != suite->keys || entry.row->unit != curve->y_unit)
            fail_msg("the curve %s has no row of its unit in the %s suite", curve->key, suite->name);
    }
    for (guint i = 0; i < samples->series->len; i++) {
        const Series *series = samples->series->pdata[i];
        assert_true(series->is_read || series->timings->len == 0);
    }
    g_autoptr(Summary) summary = summary_begin(machine);
    suite->summarize(summary);
    summary_end(summary);
    assert_true(summary->tables->len > (summary->warnings ? 2 : 1));
    g_autoptr(GPtrArray) charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free);
    suite->draw(machine, charts);
    assert_true(charts->len > 0);
}

static void each_suite_accounts_for_its_recorded_samples(void **state)
{
    int recorded = 0;
    for (const Suite *const *suite = suites; *suite; suite++) {
        g_autofree char *path = g_strdup_printf("tests/fixtures/version-1/samples/%s.jsonl", (*suite)->name);
        g_autofree char *later = g_strdup_printf("tests/fixtures/recorded/%s.jsonl", (*suite)->name);
        const char *found = g_file_test(path, G_FILE_TEST_EXISTS) ? path : later;
        if (!g_file_test(found, G_FILE_TEST_EXISTS))
            continue;
        check_suite(*suite, found);
        recorded++;
    }
    assert_true(recorded >= 3);
}

static void every_row_has_a_meaning_and_every_headline_a_label(void **state)
{
    for (const Suite *const *suite = suites; *suite; suite++)
        for (const KeyRow *row = (*suite)->keys->rows; row->pattern; row++) {
            assert_non_null(row->meaning);
            assert_true(row->label || !(row->roles & KEY_HEADLINE));
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_suite_accounts_for_its_recorded_samples),
        cmocka_unit_test(every_row_has_a_meaning_and_every_headline_a_label),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
