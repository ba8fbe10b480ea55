/* The matrices of one product, C = A B, and the check of its result. */
#ifndef RAFTER_DRIVERS_LIBRARIES_PRODUCT_H
#define RAFTER_DRIVERS_LIBRARIES_PRODUCT_H

#include "drivers/libraries/gang.h"

typedef struct Product {
    int order, element_bytes;
    char *a, *b, *c;
    double *weights, *expected, *sums; /* x, A (B x), and room for C x */
    struct Product *next;
} Product;

/* The gang writes the pages first, which spreads them over its NUMA domains. NULL without memory or threads.
 */
Product *product_new(int order, int element_bytes, const Gang *gang);
void product_free(Product *product);

/* Makes C wrong in every row and column, so that a call that does nothing shows. */
void product_spoil(Product *product);

/* Freivalds' check: C x is A (B x) within rounding. It reads every element of C. */
bool product_is_right(Product *product);

#endif
