/* The plain loops do what their shapes say, and the model's mixes are those of the kernels. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "drivers/cpu/loops/plain_loops.h"
#include "drivers/cpu/loops/settings.h"
#include "kernels/catalog.h"
#include "model/mix.h"
#include "tests/support/unit.h"

enum { CELLS = 1024, MOST_ARRAYS = 9, PLANE = 2 * LOOP_ROW };

typedef struct {
    _Alignas(KERNEL_ALIGNMENT) double at[MOST_ARRAYS][CELLS];
} Arrays;

static KernelArguments arguments_for(Arrays *arrays)
{
    return (KernelArguments){(char *)arrays, sizeof arrays->at[0], sizeof arrays->at[0], 1,
                             .parameter = PLANE};
}

static void check_stores(const Kernel *loop, const LoopShape *shape)
{
    static Arrays before, after;
    kernel_fill(&before, sizeof before, sizeof(double), 7);
    after = before;
    KernelArguments arguments = arguments_for(&after);
    loop->run(&arguments);
    size_t changed = 0;
    for (int array = 0; array < MOST_ARRAYS; array++)
        for (int i = 0; i < CELLS; i++)
            changed += after.at[array][i] != before.at[array][i];
    assert_string_equal(loop->name, shape->name);
    assert_int_equal(changed * sizeof(double),
                     plain_loop_cells(loop, &arguments) * (size_t)(shape->own.written + shape->own.updated));
}

static void each_loop_stores_what_its_shape_says(void **state)
{
    Catalog catalog = catalog_supported();
    for (size_t i = 0; i < catalog.count; i++)
        for (const LoopShape *shape = loop_shapes; shape->name; shape++)
            check_stores(&plain_loops_find(catalog.sets[i]->isa)[shape - loop_shapes], shape);
}

/* With 2 in the first array and 0.5 in the others: the sum that the loop returns, or else what it stores in
 * the middle of its first array. */
static double result_of(const Kernel *loop)
{
    static Arrays arrays;
    for (int array = 0; array < MOST_ARRAYS; array++)
        for (int i = 0; i < CELLS; i++)
            arrays.at[array][i] = array ? 0.5 : 2;
    KernelArguments arguments = arguments_for(&arrays);
    double sum = loop->run(&arguments);
    return sum != 0 ? sum : arrays.at[0][CELLS / 2];
}

static void each_loop_computes_its_formula(void **state)
{
    const double expected[] = {
        CELLS, 4 * CELLS,
        0.75,  1.6,
        0,     0.5,
        0.5,   2 * 2 * 0.1 * (double)CELLS / (double)MATRIX_ROWS / (double)MATRIX_COLUMNS_AT_ONCE,
        -1.5,  exp(0.5)};
    Catalog catalog = catalog_supported();
    for (size_t i = 0; i < catalog.count; i++)
        for (size_t k = 0; loop_shapes[k].name; k++)
            assert_near(1 + result_of(&plain_loops_find(catalog.sets[i]->isa)[k]), 1 + expected[k], 1e-7);
}

static void the_models_mixes_are_the_kernels(void **state)
{
    Catalog catalog = catalog_supported();
    const KernelSet *set = catalog_widest(&catalog, "fp64", INT_MAX);
    for (const KernelMix *listed = kernel_mixes; listed->name; listed++) {
        const Kernel *kernel = kernel_find(set, listed->name);
        assert_true(kernel || listed->arrays.bytes[ACCESS_STREAMED] > 0);
        if (!kernel)
            continue;
        Access stored = operation_is_in_place(kernel->operation) ? ACCESS_UPDATED
                        : kernel->non_temporal                   ? ACCESS_STREAMED
                                                                 : ACCESS_WRITTEN;
        for (int access = 0; access < ACCESS_KINDS; access++)
            assert_int_equal((int)listed->arrays.bytes[access], access == ACCESS_READ   ? kernel->reads
                                                                : access == (int)stored ? kernel->writes
                                                                                        : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_loop_stores_what_its_shape_says),
        cmocka_unit_test(each_loop_computes_its_formula),
        cmocka_unit_test(the_models_mixes_are_the_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
