/* Key files with each kind of line end. */
#include "base/ini.h"
#include "tests/support/unit.h"

static bool list_setting(const char *section, const char *key, const char *value, void *context,
                         GError **error)
{
    g_string_append_printf(context, "%s.%s=%s;", section, key, value);
    return true;
}

static void reads_every_line_end_alike(void **state)
{
    char *lines[] = {"# a comment", "[mpi]", "seconds = 4 # another", "tests = \"ring\"", "", NULL};
    const char *const ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autofree char *text = g_strjoinv(ends[i], lines);
        g_autoptr(GString) settings = g_string_new(NULL);
        assert_true(ini_parse(text, list_setting, settings, NULL));
        assert_string_equal(settings->str, "mpi.seconds=4;mpi.tests=ring;");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_every_line_end_alike)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
