/* The narrow types' peaks from scripted samples, and their reference against wrong loops. */
#include "drivers/cpu/roofs/settings.h"
#include "kernels/catalog.h"
#include "kernels/narrow.h"
#include "suites/roofs/fit_compute.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static Series *add(GPtrArray *list, const char *precision, const char *variant, double rate)
{
    Series *series = series_new();
    series->test = TEST_NARROW;
    series->device = "cpu";
    series->precision = precision;
    series->variant = variant;
    series->flops = rate;
    for (guint visit = 1; visit <= 4; visit++)
        g_array_append_vals(series->timings, &(Timing){.seconds = 1, .visit = visit}, 1);
    g_ptr_array_add(list, series);
    return series;
}

static void the_peak_is_the_fastest_set_unless_a_better_one_could_not_run(void **state)
{
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    add(list, "int8", "", 3e11);
    add(list, "int8", VARIANT_MATRIX, 4e12);
    add(list, "int8", "", 5e11);
    add(list, "fp16", "", 2e11);
    facts_set_number(add(list, "bf16", "", 1e11)->parameters, PARAMETER_OUTCLASSED, 1);
    fit_narrow(machine, list);
    assert_int_equal(machine->figures->len, 4);
    assert_near(machine_value(machine, key_of("cpu.int8.peak")), 4e12, 0);
    assert_near(machine_value(machine, key_of("cpu.int8.vector")), 5e11, 0);
    assert_int_equal(machine_figure(machine, key_of("cpu.fp16.peak"))->verdict, VERDICT_STABLE);
    assert_int_equal(machine_figure(machine, key_of("cpu.bf16.peak"))->verdict, VERDICT_UNRESOLVED);
}

static void the_reference_catches_a_wrong_claim(void **state)
{
    Catalog catalog = catalog_all_supported();
    if (catalog.count == catalog_supported().count)
        skip();
    for (size_t i = catalog_supported().count; i < catalog.count; i++) {
        KernelSet set = *catalog.sets[i];
        Kernel longer = set.kernels[0];
        longer.shape.steps += longer.shape.chains;
        assert_true(narrow_agrees(&set, set.kernels));
        assert_false(narrow_agrees(&set, &longer));
        NarrowUnit smaller = *set.narrow;
        smaller.shape.segments--;
        set.narrow = &smaller;
        assert_false(narrow_agrees(&set, set.kernels));
    }
}

static bool yes(void)
{
    return true;
}

static bool no(void)
{
    return false;
}

static void idle(const void *operands, void *results, uint64_t passes)
{
}

static const char *obstacle_of(NarrowUnit unit)
{
    return catalog_obstacle(&(KernelSet){.narrow = &unit});
}

static void an_obstacle_is_named_only_where_the_processor_has_the_set(void **state)
{
    assert_null(obstacle_of((NarrowUnit){.is_in_processor = no, .is_permitted = no}));
    assert_null(obstacle_of((NarrowUnit){.loop = idle, .is_in_processor = yes, .is_permitted = yes}));
    assert_string_equal(obstacle_of((NarrowUnit){.is_in_processor = yes}), "the assembler was too old");
    assert_string_equal(obstacle_of((NarrowUnit){.loop = idle, .is_in_processor = yes, .is_permitted = no}),
                        "the system does not permit it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_peak_is_the_fastest_set_unless_a_better_one_could_not_run),
        cmocka_unit_test(the_reference_catches_a_wrong_claim),
        cmocka_unit_test(an_obstacle_is_named_only_where_the_processor_has_the_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
