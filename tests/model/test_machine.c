/* Keys, and what a machine stores under them. */
#include "model/machine.h"
#include "tests/support/unit.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(qualifiers_select_figures_in_any_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
