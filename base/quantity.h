/* Reads a number with its unit, as a spec sheet prints it. */
#ifndef RAFTER_QUANTITY_H
#define RAFTER_QUANTITY_H

#include "base/error.h"
#include "base/units.h"

/* Takes "51.2 GB/s", "2.2GHz", "16 KiB", "1.5 us", "inf" or a plain number in base units. The unit must be of
 * the kind `unit`, and the number must not be negative. The error does not name the key. */
bool quantity_parse(const char *text, Unit unit, double *value, GError **error);

#endif
