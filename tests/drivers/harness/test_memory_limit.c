/* The memory and the CPU time that a process is allowed. */
#include <glib/gstdio.h>
#include <math.h>

#include "common/size.h"
#include "drivers/harness/memory_limit.h"
#include "tests/support/unit.h"

static void put(GPtrArray *made, const char *root, const char *name, const char *text)
{
    char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    g_ptr_array_add(made, path);
}

static void remove_made(GPtrArray *made, const char *root)
{
    for (guint i = 0; i < made->len; i++)
        for (char *path = made->pdata[i]; strlen(path) >= strlen(root) && g_remove(path) == 0;)
            *strrchr(path, '/') = '\0';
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
    put(made, root, "sys/fs/cgroup/job/memory.high", "max\n");
    put(made, root, "sys/fs/cgroup/job/step/memory.high", "20000000\n");
    assert_int_equal(memory_allowed(root), 20000000);
    remove_made(made, root);
}

static void the_tightest_cpu_quota_holds(void **state)
{
    g_autofree char *root = g_dir_make_tmp(NULL, NULL);
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func(g_free);
    put(made, root, "proc/self/cgroup", "5:cpuset:/other\n4:cpuacct,cpu:/old\n0::/job/step\n");
    put(made, root, "sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
    put(made, root, "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "-1\n");
    put(made, root, "sys/fs/cgroup/cpu/old/cpu.cfs_period_us", "100000\n");
    put(made, root, "sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "1000\n");
    put(made, root, "sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "100000\n");
    assert_true(isinf(cgroup_cpu_quota(root)));
    assert_int_equal(cgroup_busy_cpus(cgroup_cpu_quota(root), 200), 200);
    put(made, root, "sys/fs/cgroup/job/cpu.max", "125000 50000\n");
    assert_true(cgroup_cpu_quota(root) == 2.5);
    assert_int_equal(cgroup_busy_cpus(2.5, 200), 2);
    put(made, root, "sys/fs/cgroup/cpu/old/cpu.cfs_quota_us", "50000\n");
    assert_true(cgroup_cpu_quota(root) == 0.5);
    assert_int_equal(cgroup_busy_cpus(0.5, 200), 1);
    remove_made(made, root);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_memory_limit_holds),
        cmocka_unit_test(the_tightest_cpu_quota_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
