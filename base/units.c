/* Formats quantities. */
#include "base/units.h"

#include <math.h>
#include <stdio.h>

#include "common/size.h"

#define ROUNDS_TO_ONE 0.9995

const char *const unit_names[] = {"count", "ratio", "flop/s", "B/s", "B", "s", "Hz", "flop/B", "1/s", NULL};

QuantityText number_text(double value)
{
    QuantityText number;
    double size = fabs(value);
    if (size >= 99.95 && size < 1e9)
        snprintf(number.text, sizeof number.text, "%.0f", value);
    else
        snprintf(number.text, sizeof number.text, size >= ROUNDS_TO_ONE && size < 1e9 ? "%#.3g" : "%.3g",
                 value);
    return number;
}

static QuantityText scaled(double value, double scale, const char *suffix)
{
    QuantityText quantity;
    snprintf(quantity.text, sizeof quantity.text, "%.20s%s", number_text(value / scale).text, suffix);
    return quantity;
}

QuantityText factor_text(double factor)
{
    return isfinite(factor) ? scaled(factor, 1, "x") : (QuantityText){"-"};
}

/* Rates stay in giga up to four digits, so that neighbouring rows compare at a glance. */
static QuantityText rate_text(double value, const char *mega, const char *giga, const char *tera)
{
    if (value >= 1e13)
        return scaled(value, 1e12, tera);
    return value >= 1e8 || value == 0 ? scaled(value, 1e9, giga) : scaled(value, 1e6, mega);
}

/* The unit is chosen after rounding to three digits, so that 999.7 us reads as 1.00 ms. */
static QuantityText seconds_text(double value)
{
    double size = fabs(value) / ROUNDS_TO_ONE;
    if (size >= 1 || size == 0)
        return scaled(value, 1, " s");
    if (size >= 1e-3)
        return scaled(value, 1e-3, " ms");
    return size >= 1e-6 ? scaled(value, 1e-6, " us") : scaled(value, 1e-9, " ns");
}

QuantityText quantity_text(double value, Unit unit)
{
    QuantityText quantity = {"-"};
    if (isnan(value))
        return quantity;
    switch (unit) {
    case UNIT_FLOPS_PER_SECOND:
        return rate_text(value, " MFLOP/s", " GFLOP/s", " TFLOP/s");
    case UNIT_BYTES_PER_SECOND:
        return rate_text(value, " MB/s", " GB/s", " TB/s");
    case UNIT_PER_SECOND:
        if (value < 1e6)
            return value < 1e3 ? scaled(value, 1, "/s") : scaled(value, 1e3, " k/s");
        return rate_text(value, " M/s", " G/s", " T/s");
    case UNIT_HERTZ:
        return rate_text(value, " MHz", " GHz", " THz");
    case UNIT_SECONDS:
        return seconds_text(value);
    case UNIT_FLOPS_PER_BYTE:
        return scaled(value, 1, " flop/B");
    case UNIT_BYTES:
        snprintf(quantity.text, sizeof quantity.text, "%s", size_text(value).text);
        break;
    case UNIT_RATIO:
        snprintf(quantity.text, sizeof quantity.text, fabs(value) < 0.0995 ? "%.1f%%" : "%.0f%%",
                 value * 100);
        break;
    case UNIT_COUNT:
        snprintf(quantity.text, sizeof quantity.text, "%.6g", value);
        break;
    }
    return quantity;
}
