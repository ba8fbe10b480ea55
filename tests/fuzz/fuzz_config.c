/* Fuzzes the reader of configurations, with its options and sizes. */
#include "cli/launch/config.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(GKeyFile) config = g_key_file_new();
    if (text && config_add_text(config, text, NULL) && !(config_number(config, "roofs", "seconds") > 0))
        g_error("a budget that is not positive was accepted");
    return 0;
}
