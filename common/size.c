/* Parses and prints byte sizes. */
#include "common/size.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool size_parse(const char *text, uint64_t *bytes)
{
    static const struct {
        const char *name;
        double factor;
    } units[] = {{"", 1},       {"B", 1},        {"K", 0x1p10},   {"KiB", 0x1p10}, {"kB", 1e3},
                 {"M", 0x1p20}, {"MiB", 0x1p20}, {"MB", 1e6},     {"G", 0x1p30},   {"GiB", 0x1p30},
                 {"GB", 1e9},   {"T", 0x1p40},   {"TiB", 0x1p40}, {"TB", 1e12}};
    char *unit = NULL;
    double number = strtod(text, &unit);
    if (unit == text)
        return false;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        double value = number * units[i].factor;
        if (strcasecmp(unit, units[i].name) == 0 && value >= 0 && value <= 0x1p62) {
            *bytes = (uint64_t)value;
            return true;
        }
    }
    return false;
}

SizeText size_text(double bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < sizeof units / sizeof *units; unit++)
        bytes /= 1024;
    SizeText size;
    snprintf(size.text, sizeof size.text, "%.*g %s", bytes >= 999.5 ? 4 : 3, bytes, units[unit]);
    return size;
}
