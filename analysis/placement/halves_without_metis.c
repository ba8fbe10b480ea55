/* Stands in where METIS is not installed. */
#include "analysis/placement/halves.h"

const char *const halves_library_missing =
    "This build lacks METIS, which finds better orders for irregular matrices; install libmetis-dev or "
    "metis-devel and build again.";

// NOLINTNEXTLINE(readability-non-const-parameter)
bool halves_by_library(const Graph *graph, uint32_t first, int tries, uint32_t seed, uint8_t *sides)
{
    return false;
}
