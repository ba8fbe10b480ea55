/* The times between cores, held against L3's latency and DRAM's range. */
#include "suites/cores/parts.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static Figure *add(Machine *machine, const char *key, double value, Unit unit)
{
    return machine_add(machine, key_of("%s", key),
                       (Figure){.value = value, .unit = unit, .verdict = VERDICT_STABLE});
}

static Verdict verdict_at(double seconds, const char *reported)
{
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    add(machine, "cpu.l3.latency", 16.9e-9, UNIT_SECONDS);
    const Figure *median = add(machine, CORE_TO_CORE_KEY, seconds, UNIT_SECONDS),
                 *tier = add(machine, "cpu.core_to_core.tier1.latency", seconds, UNIT_SECONDS);
    machine_add_curve(machine, key_of(REPORTED_KEY, reported), UNIT_COUNT, UNIT_COUNT);
    Matrix *matrix = machine_add_matrix(machine, key_of(CORE_TO_CORE_KEY), UNIT_SECONDS, "from", "to");
    matrix_set(matrix, 0, 1, (MatrixCell){.value = seconds, .verdict = VERDICT_STABLE});
    cores_audit(machine, NULL);
    assert_int_equal(matrix_cell(matrix, 0, 1)->verdict, MIN(median->verdict, VERDICT_NOISY));
    assert_int_equal(tier->verdict, median->verdict);
    return median->verdict;
}

static void only_cpus_that_share_a_core_or_an_l2_beat_l3(void **state)
{
    assert_int_equal(verdict_at(10.7e-9, "l3"), VERDICT_UNRESOLVED);
    assert_int_equal(verdict_at(10.7e-9, "core"), VERDICT_STABLE);
    assert_int_equal(verdict_at(10.7e-9, "l2"), VERDICT_STABLE);
    assert_int_equal(verdict_at(28e-9, "l3"), VERDICT_STABLE);
}

static void what_crosses_the_memory_system_is_as_noisy_as_dram(void **state)
{
    static const char *const crossing[] = {CORE_TO_CORE_KEY, "cpu.false_sharing.atomic", "openmp.barrier",
                                           "mpi.intra.latency"};
    static const char *const others[] = {"cpu.false_sharing.atomic.padded", "openmp.barrier@threads=1",
                                         "mpi.inter.latency"};
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    figure_widen(add(machine, "cpu.dram.bandwidth", 40e9, UNIT_BYTES_PER_SECOND), 90e9, "two states");
    for (size_t i = 0; i < G_N_ELEMENTS(crossing); i++)
        add(machine, crossing[i], 3e-7, UNIT_SECONDS);
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        add(machine, others[i], 3e-7, UNIT_SECONDS);
    suite_find("cores")->audit(machine, none);
    suite_find("openmp")->audit(machine, none);
    suite_find("mpi")->audit(machine, none);
    for (size_t i = 0; i < G_N_ELEMENTS(crossing); i++) {
        const Figure *figure = machine_figure(machine, key_of("%s", crossing[i]));
        assert_int_equal(figure->verdict, VERDICT_NOISY);
        assert_near(figure->low, 2e-7, 1e-9);
        assert_near(figure->high, 4.5e-7, 1e-9);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_int_equal(machine_figure(machine, key_of("%s", others[i]))->verdict, VERDICT_STABLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_cpus_that_share_a_core_or_an_l2_beat_l3),
        cmocka_unit_test(what_crosses_the_memory_system_is_as_noisy_as_dram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
