/* The kernels against their references, and their counts against operations that count themselves. */
#include <stdlib.h>
#include <string.h>

#include "kernels/catalog.h"
#include "kernels/chase.h"
#include "kernels/cycles.h"
#include "kernels/reference.h"
#include "tests/kernels/tally.h"
#include "tests/support/unit.h"

enum {
    ARRAY_BYTES = 13 * KERNEL_GRANULE,
    STRIDE = ARRAY_BYTES + KERNEL_ALIGNMENT,
    BUFFER_BYTES = 38 * STRIDE
};

extern const KernelSet kernel_set_counting_fp64, kernel_set_counting_fp32;

static _Alignas(KERNEL_ALIGNMENT) char buffer[BUFFER_BYTES];
static struct {
    double flops;
    unsigned char accesses[3][BUFFER_BYTES];
} tally;

void tally_flops(int flops)
{
    tally.flops += flops;
}

void tally_access(const void *address, size_t bytes, Access access)
{
    for (size_t i = 0; i < bytes; i++)
        tally.accesses[access][(size_t)((const char *)address - buffer) + i]++;
}

static void check_counts(const KernelSet *set, const Kernel *kernel, int parameter)
{
    enum { PASSES = 2 };
    KernelArguments arguments = {buffer, STRIDE, ARRAY_BYTES, PASSES, KERNEL_STEADY_SCALAR, parameter};
    memset(&tally, 0, sizeof tally);
    kernel->run(&arguments);
    double named = 0, allocated = 0;
    for (size_t i = 0; i < BUFFER_BYTES; i++) {
        int loads = tally.accesses[ACCESS_LOAD][i], stores = tally.accesses[ACCESS_STORE][i],
            streams = tally.accesses[ACCESS_STREAM][i];
        if ((loads != 0 && loads != PASSES) || (stores + streams != 0 && stores + streams != PASSES))
            fail_msg("%s does not touch byte %zu once per pass", kernel->name, i);
        named += loads + stores + streams;
        allocated += loads ? 0 : stores;
    }
    KernelCounts counts = kernel_counts(set, kernel, &arguments);
    assert_true(counts.flops + counts.bytes > 0);
    assert_near(tally.flops, (double)PASSES * counts.flops, 0);
    assert_near(named, (double)PASSES * counts.bytes, 0);
    assert_near(named + allocated, (double)PASSES * counts.traffic, 0);
}

static void counts_match_what_the_templates_do(void **state)
{
    const KernelSet *sets[] = {&kernel_set_counting_fp64, &kernel_set_counting_fp32};
    for (size_t s = 0; s < 2; s++)
        for (const Kernel *kernel = sets[s]->kernels; kernel < sets[s]->kernels + sets[s]->count; kernel++) {
            check_counts(sets[s], kernel, 1);
            check_counts(sets[s], kernel, kernel->family == FAMILY_STREAMS ? 19 : 64);
        }
}

static void every_supported_kernel_agrees(void **state)
{
    Catalog catalog = catalog_supported();
    assert_true(catalog.count >= 4);
    for (size_t s = 0; s < catalog.count; s++)
        for (size_t k = 0; k < catalog.sets[s]->count; k++)
            assert_true(reference_agrees(catalog.sets[s], &catalog.sets[s]->kernels[k]));
}

static void the_reference_catches_a_wrong_kernel(void **state)
{
    static const char *const swaps[][2] = {{"triad", "add"},      {"copy", "scale"},
                                           {"load4", "load"},     {"mul_add", "divide"},
                                           {"update4", "update"}, {"polynomial", "update"}};
    Catalog catalog = catalog_supported();
    const KernelSet *set = catalog_find(&catalog, "portable", "fp32");
    for (size_t i = 0; i < sizeof swaps / sizeof *swaps; i++) {
        Kernel impostor = *kernel_find(set, swaps[i][0]);
        impostor.run = kernel_find(set, swaps[i][1])->run;
        assert_false(reference_agrees(set, &impostor));
    }
}

static void validation_finds_one_wrong_element(void **state)
{
    Catalog catalog = catalog_supported();
    const KernelSet *set = catalog_widest(&catalog, "fp64", 1000);
    const Kernel *triad = kernel_find(set, "triad");
    KernelArguments arguments = {buffer, STRIDE, ARRAY_BYTES, 1, KERNEL_STEADY_SCALAR, 0};
    kernel_fill(buffer, sizeof buffer, sizeof(double), 7);
    triad->run(&arguments);
    assert_true(reference_holds(set, triad, &arguments));
    memset(buffer + ARRAY_BYTES - sizeof(double), 0, sizeof(double));
    assert_false(reference_holds(set, triad, &arguments));
}

static void data_stays_finite_and_non_zero(void **state)
{
    Catalog catalog = catalog_supported();
    const KernelSet *set = catalog_widest(&catalog, "fp32", 1000);
    for (const Kernel *kernel = set->kernels; kernel < set->kernels + set->count; kernel++) {
        KernelArguments arguments = {buffer, STRIDE, KERNEL_GRANULE, 100001, KERNEL_STEADY_SCALAR, 2};
        kernel_fill(buffer, sizeof buffer, sizeof(float), 3);
        assert_true(isfinite(kernel->run(&arguments)));
        for (size_t i = 0; i < KERNEL_GRANULE; i += sizeof(float)) {
            float value = 0;
            memcpy(&value, buffer + i, sizeof value);
            assert_true(isnormal(value));
        }
    }
}

static void the_chase_is_one_cycle_through_every_line(void **state)
{
    enum { LINES = 10 * CHASE_LOADS_PER_ROUND };
    ChaseLine *lines = aligned_alloc(sizeof *lines, LINES * sizeof *lines);
    chase_link(lines, LINES, 5);
    size_t length = 1, neighbours = 0;
    for (const ChaseLine *line = lines->next; line != lines && length <= LINES; line = line->next, length++)
        neighbours += labs(line->next - line) == 1;
    assert_int_equal(length, LINES);
    assert_true(neighbours < LINES / 50);
    chase_run(lines, 4);
    assert_ptr_not_equal(lines->resume, lines);
    chase_run(lines, 6);
    assert_ptr_equal(lines->resume, lines);
    free(lines);
}

static void the_clock_loop_counts_its_adds(void **state)
{
    assert_int_equal(cycles_spin(7), 7 * CYCLES_PER_ROUND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_match_what_the_templates_do),
        cmocka_unit_test(every_supported_kernel_agrees),
        cmocka_unit_test(the_reference_catches_a_wrong_kernel),
        cmocka_unit_test(validation_finds_one_wrong_element),
        cmocka_unit_test(data_stays_finite_and_non_zero),
        cmocka_unit_test(the_chase_is_one_cycle_through_every_line),
        cmocka_unit_test(the_clock_loop_counts_its_adds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
