/* Fuzzes the reader of ranks' stack reports, and the diagnosis of what it has read. */
#include "analysis/hang/diagnosis.h"
#include "tests/fuzz/fuzz.h"

/* A larger job only takes longer. */
enum { MOST_FUZZED_RANKS = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
    g_autoptr(Stacks) stacks = stacks_new();
    stacks_take_lines(stacks, text);
    for (int is_hang = 0; is_hang < 2 && stacks->ranks <= MOST_FUZZED_RANKS; is_hang++) {
        g_autoptr(Diagnosis) diagnosis = diagnosis_new(stacks, is_hang);
        g_autoptr(json_t) json = diagnosis_json(diagnosis);
        g_free(diagnosis_line(diagnosis));
        if (!json)
            g_error("a diagnosis has no JSON");
    }
    return 0;
}
