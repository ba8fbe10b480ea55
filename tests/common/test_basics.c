/* Sizes, quantities, keys and memory limits. */
#include <glib/gstdio.h>

#include "drivers/harness/memory_limit.h"
#include "drivers/harness/size.h"
#include "model/machine.h"
#include "tests/unit/unit.h"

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

static void rates_are_decimal_and_sizes_binary(void **state)
{
    assert_string_equal(quantity_text(155.3e9, UNIT_FLOPS_PER_SECOND).text, "155 GFLOP/s");
    assert_string_equal(quantity_text(99.96e9, UNIT_BYTES_PER_SECOND).text, "100 GB/s");
    assert_string_equal(quantity_text(1.25e-9, UNIT_SECONDS).text, "1.25 ns");
    assert_string_equal(quantity_text(1000 * 1024, UNIT_BYTES).text, "1000 KiB");
    assert_string_equal(quantity_text(NAN, UNIT_HERTZ).text, "-");
}

static void qualifiers_select_figures_in_any_order(void **state)
{
    g_autoptr(Machine) machine = machine_new("m");
    machine_add(machine, key_of("cpu.x@threads=1@core=e"), (Figure){.value = 1});
    machine_add(machine, key_of("cpu.x"), (Figure){.value = 2, .threads = 8});
    assert_near(machine_value(machine, key_of("cpu.x@core=e,threads=1")), 1, 0);
    assert_near(machine_value(machine, key_of("cpu.x@threads=8")), 2, 0);
    assert_null(machine_figure(machine, key_of("cpu.x@threads=4")));
    assert_string_equal(key_word("cpu.l1.bandwidth@node=a.b", 2).text, "bandwidth");
    assert_string_equal(key_word("cpu.l1@node=a.b", 2).text, "");
}

static void put(GPtrArray *made, const char *root, const char *name, const char *text)
{
    char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_ptr_array_add(made, path);
}

static void the_tightest_memory_limit_holds(void **state)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    put(made, root, "proc/meminfo", "MemTotal: 900000 kB\nMemFree: 70000 kB\n");
    assert_int_equal(memory_allowed(root), 70000 * KIB);
    put(made, root, "proc/meminfo", "MemFree: 70000 kB\nMemAvailable: 80000 kB\n");
    assert_int_equal(memory_allowed(root), 80000 * KIB);
    put(made, root, "proc/self/cgroup", "4:memory:/old\n0::/job/step\n");
    put(made, root, "sys/fs/cgroup/job/step/memory.max", "max\n");
    put(made, root, "sys/fs/cgroup/job/memory.max", "50000000\n");
    put(made, root, "sys/fs/cgroup/job/memory.stat", "anon_thp 5\nanon 10000000\nfile 30000000\n");
    assert_int_equal(memory_allowed(root), 40000000);
    put(made, root, "sys/fs/cgroup/memory/old/memory.limit_in_bytes", "30000000\n");
    assert_int_equal(memory_allowed(root), 30000000);
    for (guint i = 0; i < made->len; i++)
        for (char *path = made->pdata[i]; strlen(path) >= strlen(root) && g_remove(path) == 0;)
            *strrchr(path, '/') = '\0';
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_parse_as_people_write_them),
        cmocka_unit_test(rates_are_decimal_and_sizes_binary),
        cmocka_unit_test(qualifiers_select_figures_in_any_order),
        cmocka_unit_test(the_tightest_memory_limit_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
