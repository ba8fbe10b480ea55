/* The check of the FP32 ceilings against the FP64 ones. */
#include "suites/roofs/audit.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static Verdict verdict_of(const char *ceiling, const char *isa, double fp64_per_cycle, double fp32_per_cycle)
{
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Figure figure = {.value = 1e9, .isa = isa, .verdict = VERDICT_STABLE, .per_cycle = fp64_per_cycle};
    machine_add(machine, key_of("cpu.fp64.%s", ceiling), figure);
    figure.per_cycle = fp32_per_cycle;
    const Figure *single = machine_add(machine, key_of("cpu.fp32.%s", ceiling), figure);
    audit_roofs(machine, none);
    return single->verdict;
}

static void doubts_only_a_vector_ceiling_under_twice_the_fp64_one(void **state)
{
    assert_int_equal(verdict_of("peak", "avx2", 24, 32), VERDICT_NOISY);
    assert_int_equal(verdict_of("fma@threads=1", "neon", 8, 12), VERDICT_NOISY);
    assert_int_equal(verdict_of("peak", "avx2", 24, 47), VERDICT_STABLE);
    assert_int_equal(verdict_of("peak", "scalar_fma", 4, 4), VERDICT_STABLE);
    assert_int_equal(verdict_of("divide", "avx2", 1, 1), VERDICT_STABLE);
    assert_int_equal(verdict_of("peak", "avx2", 24, 0), VERDICT_STABLE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubts_only_a_vector_ceiling_under_twice_the_fp64_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
