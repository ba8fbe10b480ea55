/* Fuzzes the readers of other tools' results, and the fits behind them. */
#include "formats/import/import.h"
#include "suites/fit_imported.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Import) import = import_new(suites_vocabulary);
    import->scope = "inter";
    import->ranks = 4;
    if (text && import_add_text(import, text, NULL) && import_finish(import, NULL)) {
        fit_imported(import->machine, import->series);
        fuzz_use_machine(import->machine);
    }
    return 0;
}
