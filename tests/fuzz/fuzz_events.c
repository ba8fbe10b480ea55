/* Fuzzes the reader of Rafter's traces. The input's halves are the files of two ranks. */
#include <string.h>

#include "tests/fuzz/trace_use.h"

enum { RANKS = 2, MOST_CLAIMED_RANKS = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t half = size / RANKS;
    TraceHeader header = {.ranks = 0};
    /* A header may rightly claim so many ranks that each input takes seconds. */
    for (size_t rank = 0; rank < RANKS && half >= sizeof header; rank++) {
        memcpy(&header, data + rank * half, sizeof header);
        if (header.ranks > MOST_CLAIMED_RANKS && header.ranks <= TRACE_MOST_RANKS)
            return 0;
    }
    g_autofree char *folder = g_dir_make_tmp("rafter-fuzz-XXXXXX", NULL);
    g_free(fuzz_put(folder, "0" TRACE_EVENTS_SUFFIX, data, half));
    g_free(fuzz_put(folder, "1" TRACE_EVENTS_SUFFIX, data + half, half));
    fuzz_use_trace(folder, folder);
    return 0;
}
