/* Keys, and what a machine stores under them. */
#include "model/machine_file.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static void qualifiers_select_figures_in_any_order(void **state)
{
    g_autoptr(Machine) machine = machine_new("m", suites_vocabulary);
    machine_add(machine, key_of("cpu.x@threads=1@core=e"), (Figure){.value = 1});
    machine_add(machine, key_of("cpu.x"), (Figure){.value = 2, .threads = 8});
    assert_near(machine_value(machine, key_of("cpu.x@core=e,threads=1")), 1, 0);
    assert_near(machine_value(machine, key_of("cpu.x@threads=8")), 2, 0);
    assert_null(machine_figure(machine, key_of("cpu.x@threads=4")));
    assert_string_equal(key_word("cpu.l1.bandwidth@node=a.b", 2).text, "bandwidth");
    assert_string_equal(key_word("cpu.l1@node=a.b", 2).text, "");
}

static void a_long_key_finds_nothing_and_a_long_text_shows_its_cut(void **state)
{
    g_autofree char *name = g_strnfill(400, 'n');
    g_autoptr(GString) accents = g_string_new("x");
    for (int i = 0; i < 200; i++)
        g_string_append(accents, "\u00E9");
    assert_string_equal(key_of("cpu.clock@node=%s", name).text, "");
    Text text = text_of("%s", accents->str);
    assert_true(g_utf8_validate(text.text, -1, NULL) && g_str_has_suffix(text.text, "\u00E9\u2026"));
}

static void patterns_match_whole_words(void **state)
{
    static const char *const known[] = {"gpu12.h2d.pinned.line.latency",
                                        "mpi.inter.ring.put.cold.segment6.from@ranks=4",
                                        "cpu.dram.load4.bandwidth"};
    static const char *const unknown[] = {"gpu.clock",
                                          "gpu01.clock",
                                          "cpu.clocks",
                                          "cpu.dram",
                                          "mpi.intra.ring.cold.put.latency",
                                          "cpu.locality",
                                          ""};
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        assert_non_null(vocabulary_find(suites_vocabulary, known[i]).row);
    for (size_t i = 0; i < G_N_ELEMENTS(unknown); i++)
        assert_null(vocabulary_find(suites_vocabulary, unknown[i]).row);
}

static void a_matrix_keeps_its_gaps_through_the_file(void **state)
{
    g_autoptr(Machine) machine = machine_new("m", suites_vocabulary);
    Matrix *matrix = machine_add_matrix(machine, key_of("cpu.pairs"), UNIT_SECONDS, "from", "to");
    for (int core = 199; core > 0; core--)
        assert_true(matrix_set(matrix, core, core - 1, (MatrixCell){core, VERDICT_STABLE, NULL}));
    matrix_set(matrix, 7, 0, (MatrixCell){NAN, VERDICT_UNRESOLVED, "why"});
    g_autoptr(json_t) root = machine_to_json(machine);
    g_autofree char *text = json_text(root);
    g_autoptr(Machine) again = machine_parse(text, suites_vocabulary, NULL);
    assert_near(machine_cell(again, key_of("cpu.pairs@to=41@from=42"))->value, 42, 0);
    assert_string_equal(machine_cell(again, key_of("cpu.pairs@from=7@to=0"))->reason, "why");
    assert_null(machine_cell(again, key_of("cpu.pairs@from=8@to=0")));
    assert_null(machine_cell(again, key_of("cpu.pairs@from=42@to=41@threads=1")));
    assert_int_equal(matrix_number(machine_matrix(again, key_of("cpu.pairs"))->rows, 0), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(qualifiers_select_figures_in_any_order),
        cmocka_unit_test(a_long_key_finds_nothing_and_a_long_text_shows_its_cut),
        cmocka_unit_test(patterns_match_whole_words),
        cmocka_unit_test(a_matrix_keeps_its_gaps_through_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
