/* The suite's cases, and their sampling. */
#ifndef RAFTER_DRIVERS_FILES_CASES_H
#define RAFTER_DRIVERS_FILES_CASES_H

#include "drivers/files/stock.h"

/* Collective. Samples all that the stock allows, interleaved, for about `seconds`. */
bool cases_measure(const Stock *stock, double seconds, Writer *writer, Failure *failure);

#endif
