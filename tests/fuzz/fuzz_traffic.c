/* Fuzzes the readers of communication matrices, and what explains and places them. */
#include "analysis/patterns/patterns.h"
#include "analysis/placement/placement.h"
#include "formats/traffic/traffic_file.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_ANALYSED_RANKS = 256 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Traffic) traffic = text ? traffic_parse("input", text, NULL) : NULL;
    if (!traffic || traffic->ranks > MOST_ANALYSED_RANKS)
        return 0;
    g_autoptr(Patterns) patterns = patterns_find(traffic);
    table_free(patterns_table(patterns));
    json_decref(patterns_json(patterns));
    g_autoptr(Chart) chart G_GNUC_UNUSED = traffic_heat_map(traffic, "matrix");
    g_autoptr(Placement) placement = placement_find(traffic, 1 + traffic->ranks / (2 + (uint32_t)size % 3));
    g_assert_true(placement->after.bytes <= placement->before.bytes);
    return 0;
}
