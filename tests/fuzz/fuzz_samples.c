/* Fuzzes the sample reader, and the fits behind it. */
#include "base/file.h"
#include "suites/fit.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    g_autoptr(FILE) stream = text ? fmemopen(text, size + 1, "r") : NULL;
    g_autoptr(Machine) machine =
        stream && samples_add_stream(samples, stream, "input", NULL) ? fit_samples(samples, NULL) : NULL;
    fuzz_use_machine(machine);
    return 0;
}
