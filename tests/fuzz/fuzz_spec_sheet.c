/* Fuzzes the reader of spec sheets, whose values are read as --set's are. */
#include "formats/import/spec_sheet.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Machine) machine = text ? spec_sheet_parse(text, "input", suites_vocabulary, NULL) : NULL;
    fuzz_use_machine(machine);
    return 0;
}
