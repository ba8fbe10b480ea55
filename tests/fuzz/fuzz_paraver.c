/* Fuzzes the reader of Paraver traces, plain or compressed. What follows a form feed is the .pcf. */
#include <string.h>

#include "tests/fuzz/trace_use.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *labels = size && data[0] == '#' ? memchr(data, '\f', size) : NULL;
    size_t length = labels ? (size_t)(labels - data) : size;
    g_autofree char *folder = g_dir_make_tmp("rafter-fuzz-XXXXXX", NULL),
                    *path = fuzz_put(folder, "input.prv", data, length);
    if (labels)
        g_free(fuzz_put(folder, "input.pcf", labels + 1, size - length - 1));
    fuzz_use_trace(path, folder);
    return 0;
}
