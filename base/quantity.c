/* Turns a number with a prefix and a unit into base units. */
#include "base/quantity.h"

#include <math.h>
#include <string.h>

/* Each pattern's first group is the prefix. A byte is a capital B: "Gb/s" and "Gbit/s" are eight times less.
 */
static const struct {
    const char *pattern, *example;
} spellings[] = {
    [UNIT_COUNT] = {"()", "16"},
    [UNIT_RATIO] = {"(%)", "0.5"},
    [UNIT_FLOPS_PER_SECOND] = {"(?i)([kMGTP]?)(?:flops?/s|flops|f/s)", "140.8 GFLOP/s"},
    [UNIT_BYTES_PER_SECOND] = {"([kKMGTP]i?|)(?:B|[Bb]ytes?)/s", "51.2 GB/s"},
    [UNIT_BYTES] = {"([kKMGTP]i?|)(?:B|[Bb]ytes?)", "32 KiB"},
    [UNIT_SECONDS] = {"(m|u|\u00B5|\u03BC|n|)s", "1.5 us"},
    [UNIT_HERTZ] = {"(?i)([kMG]?)Hz", "2.2 GHz"},
    [UNIT_FLOPS_PER_BYTE] = {"(?i)()flop/B", "4 flop/B"},
    [UNIT_PER_SECOND] = {"([kMGT]?)/s", "5 M/s"},
};

static double prefix_factor(const char *prefix, Unit unit)
{
    static const char multiples[] = "KMGTP";
    if (!prefix[0])
        return 1;
    if (unit == UNIT_RATIO)
        return 0.01;
    if (unit == UNIT_SECONDS)
        return prefix[0] == 'm' ? 1e-3 : (prefix[0] == 'n' ? 1e-9 : 1e-6);
    return pow(prefix[1] == 'i' ? 1024 : 1000,
               (double)(strchr(multiples, g_ascii_toupper(prefix[0])) - multiples + 1));
}

/* NAN when `suffix` is no unit of that kind. */
static double suffix_factor(const char *suffix, Unit unit)
{
    g_autofree char *pattern = g_strdup_printf("^[\\s\u00A0\u202F]*(?:%s)\\s*$", spellings[unit].pattern);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_utf8_validate(suffix, -1, NULL) || !g_regex_match(regex, suffix, 0, &match))
        return NAN;
    g_autofree char *prefix = g_match_info_fetch(match, 1);
    return prefix_factor(prefix, unit);
}

bool quantity_parse(const char *text, Unit unit, double *value, GError **error)
{
    char *suffix = NULL;
    double number = g_ascii_strtod(text, &suffix);
    *value = fabs(number) * (*suffix ? suffix_factor(suffix, unit) : 1);
    if (suffix != text && number >= 0 && !isnan(*value))
        return true;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return error_set(error, STATUS_BAD_INPUT, "needs a number such as %s, not \"%.60s\"%s",
                     spellings[unit].example, g_strdelimit(valid, "\r\n", ' '),
                     *suffix == ',' ? "; write a decimal point and no thousands mark" : "");
}
