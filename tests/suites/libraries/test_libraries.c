/* The libraries suite's fit and summary on scripted samples. */
#include <math.h>
#include <string.h>

#include "drivers/libraries/settings.h"
#include "model/roofline.h"
#include "suites/libraries/parts.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static Series *add(GPtrArray *list, const char *test, double flops, double rate, double cpu_share)
{
    Series *series = series_new();
    series->test = test;
    series->device = DEVICE_LIBRARY;
    series->kernel = g_str_equal(test, TEST_GEMM) ? "dgemm" : "fma";
    series->precision = "fp64";
    series->threads = 1;
    series->flops = flops;
    for (guint visit = 1; visit <= 4; visit++)
        g_array_append_vals(series->timings, &(Timing){flops / rate, 0, cpu_share, visit}, 1);
    g_ptr_array_add(list, series);
    return series;
}

/* The rates, in GFLOP/s, are at orders 4, 16, 64 and 256, under a ceiling of 100. */
static Machine *fitted(const double rates[4], double share_of_largest)
{
    Machine *machine = machine_new("test", suites_vocabulary);
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    add(list, TEST_GEMM_CEILING, 1e9, 100e9, 0);
    for (int i = 0, order = 4; i < 4; i++, order *= 4)
        facts_set_number(
            add(list, TEST_GEMM, 2 * pow(order, 3), rates[i] * 1e9, i == 3 ? share_of_largest : 1)
                ->parameters,
            PARAMETER_ORDER, order);
    libraries_fit(machine, list);
    libraries_audit(machine, list);
    return machine;
}

static Verdict verdict_of(const double rates[4], double share_of_largest, const char *key)
{
    g_autoptr(Machine) machine = fitted(rates, share_of_largest);
    return machine_figure(machine, key_of("%s", key))->verdict;
}

static bool remarks(const double rates[4], const char *name, const char *words)
{
    g_autoptr(Machine) machine = fitted(rates, 1);
    g_autoptr(Table) table = table_new("", NULL);
    facts_set_text(machine->hardware, "library.name", name);
    libraries_remark(machine, table);
    return strstr(table->sentences->pdata[table->sentences->len - 1], words) != NULL;
}

static const double tuned[] = {20, 60, 80, 78}, slow[] = {2, 6, 8, 7};

static void gives_the_best_rate_its_share_and_the_halves(void **state)
{
    g_autoptr(Machine) machine = fitted(tuned, 1);
    assert_near(machine_value(machine, key_of("library.dgemm")), 80e9, 1e-12);
    assert_near(machine_value(machine, key_of("library.dgemm.share")), 0.8, 1e-12);
    assert_near(machine_value(machine, key_of("library.dgemm.half_best_order")), 8, 0);
    assert_near(machine_value(machine, key_of("library.dgemm.half_ceiling_order")), 11, 0);
    g_autoptr(Machine) other = fitted(slow, 1);
    assert_null(machine_figure(other, key_of("library.dgemm.half_ceiling_order")));
}

static void doubts_what_may_not_be_the_best(void **state)
{
    assert_int_equal(verdict_of(tuned, 1, "library.dgemm"), VERDICT_STABLE);
    assert_int_equal(verdict_of((double[]){20, 60, 80, 50}, 0.5, "library.dgemm"), VERDICT_NOISY);
    assert_int_equal(verdict_of((double[]){2, 10, 40, 70}, 1, "library.dgemm.share"), VERDICT_NOISY);
    assert_int_equal(verdict_of((double[]){20, 60, 130, 130}, 1, "library.dgemm.share"), VERDICT_UNRESOLVED);
}

static void tells_the_reference_from_a_tuned_library(void **state)
{
    assert_true(remarks(slow, BLAS_UNNAMED, "probably the slow reference BLAS"));
    assert_true(remarks(slow, "OpenBLAS", "may lack kernels"));
    assert_true(remarks(tuned, BLAS_UNNAMED,
                        "DGEMM reaches 80% of the FMA ceiling, and half of that ceiling at order 11."));
}

static void is_a_ceiling_only_beside_roofs_of_the_same_threads(void **state)
{
    g_autoptr(Machine) machine = fitted(tuned, 1);
    machine_add(machine, key_of("cpu.dram.bandwidth"),
                (Figure){.value = 1e10, .unit = UNIT_BYTES_PER_SECOND});
    for (int threads = 1; threads <= 2; threads++) {
        machine_add(machine, key_of("cpu.fp64.fma"),
                    (Figure){.value = 1e11, .unit = UNIT_FLOPS_PER_SECOND, .threads = threads});
        g_autoptr(Roofline) roofline = roofline_new(machine, &(RoofChoice){0}, NULL);
        assert_int_equal(roofs_find(roofline->ceilings, "dgemm") != NULL, threads == 1);
        assert_string_equal(roofline->ceiling->name.text, "fma");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_the_best_rate_its_share_and_the_halves),
        cmocka_unit_test(doubts_what_may_not_be_the_best),
        cmocka_unit_test(tells_the_reference_from_a_tuned_library),
        cmocka_unit_test(is_a_ceiling_only_beside_roofs_of_the_same_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
