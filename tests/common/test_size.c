/* Sizes as people write them. */
#include <glib.h>

#include "common/size.h"
#include "tests/support/unit.h"

static void sizes_parse_as_people_write_them(void **state)
{
    static const struct {
        const char *text;
        uint64_t bytes;
    } good[] = {{"4096", 4096},  {"1.5MiB", 3 << 19}, {"64 kB", 64000},
                {"2g", 2 * GIB}, {"1e6", 1000000},    {"0", 0}};
    static const char *const bad[] = {"",    "MiB",  "-1",       "1,5MiB",    "nan",
                                      "inf", "1e30", "12 bytes", "9000000TiB"};
    uint64_t bytes = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        assert_true(size_parse(good[i].text, &bytes));
        assert_int_equal(bytes, good[i].bytes);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(size_parse(bad[i], &bytes));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_parse_as_people_write_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
