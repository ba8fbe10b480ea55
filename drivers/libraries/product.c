/* Fills and checks a product's matrices, which are stored by columns. */
#include "drivers/libraries/product.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "common/size.h"
#include "kernels/random.h"

/* Each matrix starts this much further into a page, against 4 KiB aliasing. */
enum { PAGE_BYTES = 4096, SHIFT_BYTES = 1088 };
/* In units of epsilon times order^1.5, which is how rounding grows in C x. Sums in any order stay below 1. */
#define TOLERANCE 8
#define SPOILT 1e6

static void put(const Product *product, char *matrix, size_t index, double value)
{
    if (product->element_bytes == sizeof(double))
        ((double *)matrix)[index] = value;
    else
        ((float *)matrix)[index] = (float)value;
}

static void fill_columns(const void *context, int member, int members)
{
    const Product *product = context;
    size_t order = (size_t)product->order, first = order * (size_t)member / (size_t)members,
           end = order * ((size_t)member + 1) / (size_t)members;
    uint64_t seed = first + 1;
    for (size_t i = first * order; i < end * order; i++) {
        put(product, product->a, i, 2 * random_unit(&seed) - 1);
        put(product, product->b, i, 2 * random_unit(&seed) - 1);
        put(product, product->c, i, 0);
    }
}

static void apply(const Product *product, const char *matrix, const double *vector, double *result)
{
    size_t order = (size_t)product->order;
    memset(result, 0, order * sizeof *result);
    for (size_t column = 0; column < order; column++) {
        double weight = vector[column];
        if (product->element_bytes == sizeof(double))
            for (size_t row = 0; row < order; row++)
                result[row] += weight * ((const double *)matrix)[column * order + row];
        else
            for (size_t row = 0; row < order; row++)
                result[row] += weight * ((const float *)matrix)[column * order + row];
    }
}

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

Product *product_new(int order, int element_bytes, const Gang *gang)
{
    size_t rows = (size_t)order,
           stride = round_up(rows * rows * (size_t)element_bytes, PAGE_BYTES) + SHIFT_BYTES;
    size_t alignment = 3 * stride > HUGE_PAGE_BYTES / 4 ? HUGE_PAGE_BYTES : PAGE_BYTES,
           bytes = round_up(3 * stride, alignment);
    Product *product = malloc(sizeof *product);
    if (!product)
        return NULL;
    *product = (Product){order, element_bytes, .a = aligned_alloc(alignment, bytes),
                         .weights = calloc(3 * rows, sizeof(double))};
    bool ok = product->a && product->weights;
    if (ok) {
        madvise(product->a, bytes, MADV_HUGEPAGE);
        product->b = product->a + stride;
        product->c = product->b + stride;
        product->expected = product->weights + rows;
        product->sums = product->expected + rows;
    }
    if (!ok || gang_run(gang, fill_columns, product) < 0) {
        product_free(product);
        return NULL;
    }
    uint64_t seed = 0;
    for (size_t i = 0; i < rows; i++)
        product->weights[i] = 0.5 + 0.5 * random_unit(&seed);
    apply(product, product->b, product->weights, product->sums);
    apply(product, product->a, product->sums, product->expected);
    return product;
}

void product_free(Product *product)
{
    free(product->a);
    free(product->weights);
    free(product);
}

void product_spoil(Product *product)
{
    for (size_t i = 0; i < (size_t)product->order; i++)
        put(product, product->c, i * (size_t)product->order + i, SPOILT);
}

bool product_is_right(Product *product)
{
    double epsilon = product->element_bytes == sizeof(double) ? DBL_EPSILON : FLT_EPSILON;
    double tolerance = TOLERANCE * epsilon * pow(product->order, 1.5);
    apply(product, product->c, product->weights, product->sums);
    for (int row = 0; row < product->order; row++)
        if (!(fabs(product->sums[row] - product->expected[row]) <= tolerance))
            return false;
    return true;
}
