/* Feeds the narrow types' loops, and checks them against scalar code. */
#include "kernels/narrow.h"

#include <string.h>

#include "kernels/random.h"

enum { PASSES = 3, UNTOUCHED = 0xa5 };

/* From 1 to 2 as FP16, and from 1/128 to 2 as BF16. */
#define VALUES_1(i) (uint16_t)(0x3c00U | ((i)*2654435761U >> 13 & 0x3ffU))
#define VALUES_4(i) VALUES_1(i), VALUES_1((i) + 1), VALUES_1((i) + 2), VALUES_1((i) + 3)
#define VALUES_16(i) VALUES_4(i), VALUES_4((i) + 4), VALUES_4((i) + 8), VALUES_4((i) + 12)
#define VALUES_64(i) VALUES_16(i), VALUES_16((i) + 16), VALUES_16((i) + 32), VALUES_16((i) + 48)
#define VALUES_256(i) VALUES_64(i), VALUES_64((i) + 64), VALUES_64((i) + 128), VALUES_64((i) + 192)

double narrow_run(const NarrowUnit *unit, const KernelArguments *arguments)
{
    static _Alignas(KERNEL_ALIGNMENT) const uint16_t operands[NARROW_REGISTER_BYTES] = {
        VALUES_256(0U), VALUES_256(256U), VALUES_256(512U), VALUES_256(768U)};
    _Alignas(KERNEL_ALIGNMENT) char results[NARROW_RESULT_BYTES];
    unit->loop(operands, results, arguments->passes);
    return 0;
}

/* Writes a whole number that the type holds exactly. */
static void encode(NarrowType type, int value, unsigned char *array, int index)
{
    float single = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &single, sizeof bits);
    uint16_t upper = (uint16_t)(bits >> 16);
    uint16_t half =
        value ? (uint16_t)((upper & 0x8000U) | (((bits & 0x7fffffffU) >> 13) - ((127U - 15U) << 10))) : 0;
    int8_t byte = (int8_t)value;
    int32_t word = value;
    const struct {
        const void *from;
        size_t bytes;
    } forms[] = {[NARROW_BF16] = {&upper, 2},
                 [NARROW_FP16] = {&half, 2},
                 [NARROW_INT8] = {&byte, 1},
                 [NARROW_INT32] = {&word, 4},
                 [NARROW_FP32] = {&single, 4}};
    memcpy(array + (size_t)index * forms[type].bytes, forms[type].from, forms[type].bytes);
}

static int product(NarrowShape shape, const int *a, const int *b, int element)
{
    int column = element % shape.columns, row = element / shape.columns % shape.rows,
        segment = element / shape.columns / shape.rows;
    int first_a = (segment * shape.rows + row) * shape.depth, first_b = segment * shape.columns * shape.depth,
        sum = 0;
    for (int k = 0; k < shape.depth; k++)
        sum += a[first_a + k] *
               b[first_b + (k / shape.run * shape.columns + column) * shape.run + k % shape.run];
    return sum;
}

bool narrow_agrees(const KernelSet *set, const Kernel *kernel)
{
    const NarrowUnit *unit = set->narrow;
    NarrowShape shape = unit->shape;
    _Alignas(KERNEL_ALIGNMENT) unsigned char operands[2 * NARROW_REGISTER_BYTES], actual[NARROW_RESULT_BYTES],
        expected[NARROW_RESULT_BYTES];
    int a[NARROW_REGISTER_BYTES] = {0}, b[NARROW_REGISTER_BYTES] = {0};
    uint64_t seed = 1;
    /* VNNI takes A without a sign. Small whole numbers keep every sum exact. */
    for (int i = 0; i < NARROW_REGISTER_BYTES / set->element_bytes; i++) {
        a[i] = 1 + (int)(7 * random_unit(&seed));
        b[i] = (int)(15 * random_unit(&seed)) - 7;
        encode(unit->operand, a[i], operands, i);
        encode(unit->operand, b[i], operands + NARROW_REGISTER_BYTES, i);
    }
    memset(actual, UNTOUCHED, sizeof actual);
    memset(expected, UNTOUCHED, sizeof expected);
    int elements = shape.segments * shape.rows * shape.columns,
        repeats = PASSES * kernel->shape.steps / kernel->shape.chains;
    for (int i = 0; i < elements * kernel->shape.chains; i++)
        encode(unit->result, repeats * product(shape, a, b, i % elements), expected, i);
    unit->loop(operands, actual, PASSES);
    return memcmp(actual, expected, sizeof actual) == 0;
}
