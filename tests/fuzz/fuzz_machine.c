/* Fuzzes the reader of machine.json. */
#include "model/machine_file.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Machine) machine = text ? machine_parse(text, suites_vocabulary, NULL) : NULL;
    fuzz_use_machine(machine);
    return 0;
}
