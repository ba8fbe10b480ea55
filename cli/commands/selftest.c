/* rafter selftest: every kernel that runs here, against its scalar reference. */
#include "base/json.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "kernels/catalog.h"
#include "kernels/reference.h"
#include "plots/table.h"

bool command_selftest(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    const GOptionEntry entries[] = {ARGUMENT_JSON(&json), ARGUMENTS_END};
    g_auto(GStrv) operands = arguments_parse(
        argc, argv,
        (Usage){"", "Checks every kernel that this processor runs against a scalar reference.", 0, 0},
        entries, error);
    if (!operands)
        return false;
    Catalog catalog = catalog_all_supported();
    g_autoptr(Table) table =
        table_new("Kernels against their references", "instruction set|precision|>checked|>wrong");
    g_autoptr(json_t) rows = json_array();
    size_t wrong = 0;
    for (size_t i = 0; i < catalog.count; i++) {
        const KernelSet *set = catalog.sets[i];
        json_t *names = json_array();
        for (const Kernel *kernel = set->kernels; kernel < set->kernels + set->count; kernel++)
            if (!reference_agrees(set, kernel)) {
                json_array_append_new(names, json_string(kernel->name));
                table_sentence(table, "Wrong: %s (%s, %s)", kernel->name, set->isa, set->precision);
            }
        table_row(table, "%s", set->isa);
        table_cell(table, "%s", set->precision);
        table_cell(table, "%zu", set->count);
        table_cell(table, "%zu", json_array_size(names));
        wrong += json_array_size(names);
        json_array_append_new(rows, json_pack("{ss ss si so}", "isa", set->isa, "precision", set->precision,
                                              "checked", (int)set->count, "wrong", names));
    }
    if (json)
        json_print(json_incref(rows));
    else
        table_print(table, stdout);
    return wrong == 0 || error_set(error, STATUS_FAILED, "%zu kernels disagree with their references", wrong);
}
