/* Fuzzes the reader of host lists. */
#include "analysis/placement/hosts.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(GPtrArray) hosts G_GNUC_UNUSED = text ? hosts_parse("input", text, NULL) : NULL;
    return 0;
}
