/* Base units, and numbers in them as people read them. */
#ifndef RAFTER_UNITS_H
#define RAFTER_UNITS_H

typedef enum {
    UNIT_COUNT,
    UNIT_RATIO,
    UNIT_FLOPS_PER_SECOND,
    UNIT_BYTES_PER_SECOND,
    UNIT_BYTES,
    UNIT_SECONDS,
    UNIT_HERTZ,
    UNIT_FLOPS_PER_BYTE,
    UNIT_PER_SECOND,
} Unit;

/* By Unit, ending with NULL: "count", "ratio", "flop/s", "B/s", "B", "s", "Hz", "flop/B", "1/s". */
extern const char *const unit_names[];

typedef struct {
    char text[40];
} QuantityText;

/* Three or four significant digits, without an exponent in the everyday range: "0.25", "97.9", "1225". */
QuantityText number_text(double value);

/* "1.25x". What is not finite reads "-". */
QuantityText factor_text(double factor);

/* With a fitting prefix: "155 GFLOP/s", "32 KiB", "1.25 ns", "12%". NAN reads "-". */
QuantityText quantity_text(double value, Unit unit);

#endif
