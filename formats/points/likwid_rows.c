/* The names that likwid's groups give to flop rates, bandwidths and volumes on each processor. */
#include "formats/points/likwid_rows.h"

#include <glib.h>
#include <string.h>

/* Of the readings of one count, the first is the processor's full vector width. */
static const struct {
    const char *name, *precision;
    Total total;
    bool is_assumed;
} flop_rows[] = {
    {"DP MFLOP/s", "fp64", FLOPS_DP, false},
    {"SP MFLOP/s", "fp32", FLOPS_SP, false},
    {"HP MFLOP/s", "fp16", FLOPS_HP, false},
    /* A64FX */
    {"DP (FP+SVE512) MFLOP/s", "fp64", FLOPS_DP, true},
    {"DP (FP+SVE256) MFLOP/s", "fp64", FLOPS_DP, true},
    {"DP (FP+SVE128) MFLOP/s", "fp64", FLOPS_DP, true},
    {"DP (FP) MFLOP/s", "fp64", FLOPS_DP, true},
    {"SP (FP+SVE512) MFLOP/s", "fp32", FLOPS_SP, true},
    {"SP (FP+SVE256) MFLOP/s", "fp32", FLOPS_SP, true},
    {"SP (FP+SVE128) MFLOP/s", "fp32", FLOPS_SP, true},
    {"SP (FP) MFLOP/s", "fp32", FLOPS_SP, true},
    {"HP (FP+SVE512) MFLOP/s", "fp16", FLOPS_HP, true},
    {"HP (FP+SVE256) MFLOP/s", "fp16", FLOPS_HP, true},
    {"HP (FP+SVE128) MFLOP/s", "fp16", FLOPS_HP, true},
    {"HP (FP) MFLOP/s", "fp16", FLOPS_HP, true},
    /* Knights Landing */
    {"DP MFLOP/s (AVX512 assumed)", "fp64", FLOPS_ANY, true},
    {"DP MFLOP/s (AVX assumed)", "fp64", FLOPS_ANY, true},
    {"DP MFLOP/s (SSE assumed)", "fp64", FLOPS_ANY, true},
    {"SP MFLOP/s (AVX512 assumed)", "fp32", FLOPS_ANY, true},
    {"SP MFLOP/s (AVX assumed)", "fp32", FLOPS_ANY, true},
    {"SP MFLOP/s (SSE assumed)", "fp32", FLOPS_ANY, true},
    /* POWER9 */
    {"DP MFLOP/s (vector assumed)", "fp64", FLOPS_ANY, true},
    {"SP MFLOP/s (vector assumed)", "fp32", FLOPS_ANY, true},
    {"SP/DP MFLOP/s (scalar assumed)", NULL, FLOPS_ANY, true},
    {"DP MFLOP/s (assumed)", "fp64", FLOPS_ANY, true},
    {"SP MFLOP/s (assumed)", "fp32", FLOPS_ANY, true},
    /* Westmere and Atom */
    {"DP MFLOP/s (DP assumed)", "fp64", FLOPS_ANY, true},
    {"SP MFLOP/s (SP assumed)", "fp32", FLOPS_ANY, true},
    /* Grace; then Sandy Bridge to Broadwell, where the group and its events have the precision. */
    {"FP rate MFLOP/s", NULL, FLOPS_ANY, false},
    {"MFLOP/s", NULL, FLOPS_ANY, false},
};

/* A row is named "BEFORE bandwidth AFTERMBytes/s" or "BEFORE data volume AFTERGBytes". */
static const struct {
    const char *before, *after;
    Total total;
} byte_rows[] = {
    {"L2", "", BYTES_L2},
    {"L1<->L2", "", BYTES_L2},
    {"L1 to/from L2", "", BYTES_L2},
    {"L3", "", BYTES_L3},
    {"L2<->L3", "", BYTES_L3},
    {"L2 to/from L3", "", BYTES_L3},
    {"L3 access", "", BYTES_L3},
    {"HBM", "", BYTES_HBM},
    {"MCDRAM Memory", "", BYTES_HBM},
    {"Memory", "", BYTES_MEMORY},
    {"DDR Memory", "", BYTES_MEMORY},
    {"Memory", "(channels 0-3) ", BYTES_LOW_CHANNELS},
    {"Memory", "(channels 4-7) ", BYTES_HIGH_CHANNELS},
    {"Memory read", "", BYTES_MEMORY_READ},
    {"Memory write", "", BYTES_MEMORY_WRITTEN},
    {"L2 load", "", BYTES_L2_LOADED},
    {"L2 store", "", BYTES_L2_STORED},
};

static bool skip(const char **text, const char *start)
{
    bool has = g_ascii_strncasecmp(*text, start, strlen(start)) == 0;
    *text += has ? strlen(start) : 0;
    return has;
}

/* A volume has four decimals of a GB, so it counts only where there is no bandwidth. */
static LikwidRow byte_row_named(const char *name, const char *group)
{
    for (size_t i = 0; i < G_N_ELEMENTS(byte_rows); i++) {
        const char *rest = name;
        if (!skip(&rest, byte_rows[i].before))
            continue;
        bool is_rate = skip(&rest, " bandwidth ");
        if ((!is_rate && !skip(&rest, " data volume ")) || !skip(&rest, byte_rows[i].after) ||
            g_ascii_strcasecmp(rest, is_rate ? "MBytes/s" : "GBytes") != 0)
            continue;
        /* Knights Landing's groups for its MCDRAM call that just "Memory". */
        bool is_hbm = byte_rows[i].total == BYTES_MEMORY && g_str_equal(byte_rows[i].before, "Memory") &&
                      g_str_has_prefix(group, "HBM");
        return (LikwidRow){
            .total = is_hbm ? BYTES_HBM : byte_rows[i].total, .is_rate = is_rate, .rank = !is_rate};
    }
    return (LikwidRow){.total = TOTALS};
}

LikwidRow likwid_row_named(const char *name, const char *group)
{
    /* POWER8 has groups such as FLOPS_FMA and FLOPS_VSU0, whose "MFLOP/s" is only a part of the flops. */
    bool is_partial = g_str_has_prefix(group, "FLOPS_") && !likwid_precision_in(group);
    for (int i = 0; i < (int)G_N_ELEMENTS(flop_rows); i++)
        if (g_ascii_strcasecmp(name, flop_rows[i].name) == 0 && !(is_partial && g_str_equal(name, "MFLOP/s")))
            return (LikwidRow){flop_rows[i].total, true, flop_rows[i].precision, i, flop_rows[i].is_assumed};
    return byte_row_named(name, group);
}

const char *likwid_precision_in(const char *name)
{
    if (g_str_has_suffix(name, "_DP") || g_str_has_suffix(name, "_DOUBLE"))
        return "fp64";
    if (g_str_has_suffix(name, "_SP") || g_str_has_suffix(name, "_SINGLE"))
        return "fp32";
    return g_str_has_suffix(name, "_HP") ? "fp16" : NULL;
}

bool likwid_counts_any_precision(const char *event)
{
    /* Zen 2 and later, Nehalem and Westmere, ThunderX2, Grace */
    static const char *const events[] = {"RETIRED_SSE_AVX_FLOPS_ALL", "FP_COMP_OPS_EXE_SSE_FP_PACKED",
                                         "ASE_SPEC", "FP_FIXED_OPS_SPEC", NULL};
    return g_strv_contains(events, event);
}
