/* Takes what a parser accepted through the code that follows it. */
#include "tests/fuzz/fuzz.h"

#include "model/machine_file.h"
#include "plots/chart.h"
#include "plots/summary.h"
#include "suites/suites.h"

char *fuzz_text(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    return g_utf8_validate((const char *)data, (gssize)size, NULL) ? g_strndup((const char *)data, size)
                                                                   : NULL;
}

Machine *fuzz_machine(void)
{
    static const char *const ceilings[] = {"peak", "fma", "nofma", "scalar"},
                             *const levels[] = {"l1", "l2", "l3", "dram"},
                             *const kernels[] = {"", ".load", ".update"};
    Machine *machine = machine_new("made up", suites_vocabulary);
    for (size_t i = 0; i < G_N_ELEMENTS(ceilings); i++)
        machine_add(machine, key_of("cpu.fp64.%s", ceilings[i]),
                    (Figure){.value = 1e11 / (double)(i + 1), .unit = UNIT_FLOPS_PER_SECOND, .threads = 2});
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
        for (size_t k = 0; k < G_N_ELEMENTS(kernels); k++)
            machine_add(
                machine, key_of("cpu.%s%s.bandwidth", levels[i], kernels[k]),
                (Figure){.value = 16e10 / (double)(i + 1), .unit = UNIT_BYTES_PER_SECOND, .threads = 2});
    return machine;
}

void fuzz_use_machine(const Machine *machine)
{
    if (!machine)
        return;
    summary_free(summary_of(machine));
    g_ptr_array_unref(charts_of(machine));
    g_autoptr(json_t) root = machine_to_json(machine);
    g_autofree char *text = json_text(root);
    g_autoptr(GError) error = NULL;
    g_autoptr(Machine) again = machine_parse(text, suites_vocabulary, &error);
    if (!again)
        g_error("a machine's own file does not read back: %s", error->message);
}
