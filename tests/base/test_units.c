/* Quantities as people read them. */
#include "base/units.h"
#include "tests/support/unit.h"

static void rates_are_decimal_and_sizes_binary(void **state)
{
    assert_string_equal(quantity_text(155.3e9, UNIT_FLOPS_PER_SECOND).text, "155 GFLOP/s");
    assert_string_equal(quantity_text(99.96e9, UNIT_BYTES_PER_SECOND).text, "100 GB/s");
    assert_string_equal(quantity_text(1.25e-9, UNIT_SECONDS).text, "1.25 ns");
    assert_string_equal(quantity_text(999.4e-6, UNIT_SECONDS).text, "999 us");
    assert_string_equal(quantity_text(999.7e-9, UNIT_SECONDS).text, "1.00 us");
    assert_string_equal(quantity_text(999.7e-6, UNIT_SECONDS).text, "1.00 ms");
    assert_string_equal(quantity_text(0.9997, UNIT_SECONDS).text, "1.00 s");
    assert_string_equal(quantity_text(-0.25, UNIT_SECONDS).text, "-250 ms");
    assert_string_equal(quantity_text(1000 * 1024, UNIT_BYTES).text, "1000 KiB");
    assert_string_equal(quantity_text(17600, UNIT_PER_SECOND).text, "17.6 k/s");
    assert_string_equal(quantity_text(NAN, UNIT_HERTZ).text, "-");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rates_are_decimal_and_sizes_binary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
