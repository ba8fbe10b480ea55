/* Counts a mix's bytes, and lists the mixes that the sweep measures. */
#include "model/mix.h"

const char *const access_names[ACCESS_KINDS] = {"read", "written", "updated", "streamed"};

/* clang-format off */
const KernelMix kernel_mixes[] = {
    {"load", {{1, 0, 0}}},         {"load4", {{4, 0, 0}}},        {"store", {{0, 1, 0}}},
    {"copy", {{1, 1, 0}}},         {"load2_store1", {{2, 1, 0}}}, {"load3_store2", {{3, 2, 0}}},
    {"triad", {{2, 1, 0}}},        {"update", {{0, 0, 1}}},       {"update4", {{0, 0, 4}}},
    {"axpy", {{1, 0, 1}}},
    {"store_nt", {{0, 0, 0, 1}}},  {"copy_nt", {{1, 0, 0, 1}}},   {"triad_nt", {{2, 0, 0, 1}}},
    {.name = NULL},
};
/* clang-format on */

double mix_bytes(const Mix *mix, Counting counting)
{
    return mix->bytes[ACCESS_READ] + mix->bytes[ACCESS_WRITTEN] * (counting == COUNTING_TRAFFIC ? 2 : 1) +
           2 * mix->bytes[ACCESS_UPDATED] + mix->bytes[ACCESS_STREAMED];
}

Mix mix_scaled(const Mix *mix, double bytes, Counting counting)
{
    Mix scaled = *mix;
    for (int access = 0; access < ACCESS_KINDS; access++)
        scaled.bytes[access] *= bytes / mix_bytes(mix, counting);
    return scaled;
}
