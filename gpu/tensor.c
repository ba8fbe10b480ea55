/* The tensor cores' ceilings, from large matrix products on pseudo-random data. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/parts.h"

enum { LEAST_ORDER = 256, MOST_ORDER = 8192, ORDER_PER_MULTIPROCESSOR = 128, CHECKED_ELEMENTS = 8 };

typedef struct {
    const char *precision;
    uint64_t element_bytes;
    uint32_t mask, bits; /* these give values of either sign from 0.5 to 1, which the type holds exactly */
    double tolerance;
} Format;

static const Format formats[] = {[TENSOR_FP64] = {"fp64", 8, 0x800fffff, 0x3fe00000, 1e-11},
                                 [TENSOR_TF32] = {"tf32", 4, 0x807fe000, 0x3f000000, 2e-3},
                                 [TENSOR_FP16] = {"fp16", 2, 0x83ff83ff, 0x38003800, 4e-3}};

typedef struct {
    Session *session;
    DeviceBuffer matrices;
    Product product;
} Multiplication;

static bool is_measurable(const Session *session, TensorType type)
{
    const DeviceInfo *info = &session->info;
    if (type != TENSOR_TF32 || !info->has_tensor[type] || !info->tf32_obstacle)
        return info->has_tensor[type];
    record_note(session->writer, "On %s, TF32 was skipped: %s.", session->name, info->tf32_obstacle);
    return false;
}

static double decode(TensorType type, const void *element)
{
    union {
        double fp64;
        float fp32;
        uint16_t fp16;
    } value;
    memcpy(&value, element, formats[type].element_bytes);
    if (type != TENSOR_FP16)
        return type == TENSOR_FP64 ? value.fp64 : value.fp32;
    int exponent = value.fp16 >> 10 & 31, fraction = value.fp16 & 1023;
    return (value.fp16 >> 15 ? -1 : 1) *
           (exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24));
}

/* The matrices a and b lie one after the other, and hold one run of the pattern. */
static double input_element(TensorType type, uint64_t position)
{
    const Format *format = &formats[type];
    uint64_t byte = position * format->element_bytes;
    uint32_t words[] = {pattern_word(byte / 4, format->mask, format->bits),
                        pattern_word(byte / 4 + 1, format->mask, format->bits)};
    return decode(type, (const char *)words + byte % 4);
}

static bool verify(Multiplication *multiplication)
{
    const Product *product = &multiplication->product;
    const Format *format = &formats[product->type];
    uint64_t n = (uint64_t)product->order;
    for (uint64_t i = 0; i < CHECKED_ELEMENTS; i++) {
        uint64_t row = i * (n - 1) / (CHECKED_ELEMENTS - 1), column = (n - 1 + 3 * row) % n, element = 0;
        double expected = 0;
        for (uint64_t k = 0; k < n; k++)
            expected += input_element(product->type, row * n + k) *
                        input_element(product->type, (n + column) * n + k);
        if (!session_fetch(
                multiplication->session, &element,
                (Place){product->c.buffer, product->c.offset + (column * n + row) * format->element_bytes},
                format->element_bytes))
            return false;
        if (!(fabs(decode(product->type, &element) - expected) <= format->tolerance * sqrt((double)n)))
            return session_wrong(multiplication->session, "a matrix product");
    }
    return true;
}

static bool enqueue(void *context, uint64_t iterations)
{
    Multiplication *multiplication = context;
    Session *session = multiplication->session;
    for (; iterations > 0; iterations--)
        if (!session->operations->multiply(session->device, &multiplication->product, session->failure))
            return false;
    return true;
}

static double run(void *context, uint64_t iterations, Failure *failure)
{
    return session_time_on_device(((Multiplication *)context)->session, enqueue, context, iterations);
}

static bool prepare(Multiplication *multiplication, TensorType type, int order, Case *item)
{
    Session *session = multiplication->session;
    const Format *format = &formats[type];
    uint64_t bytes = (uint64_t)order * (uint64_t)order * format->element_bytes;
    if (!session_allocate(session, MEMORY_DEVICE, 3 * bytes, &multiplication->matrices))
        return false;
    const DeviceBuffer *all = &multiplication->matrices;
    multiplication->product = (Product){type, order, {all, 0}, {all, bytes}, {all, 2 * bytes}};
    *item = (Case){.label = session_label(session, GPU_TEST_TENSOR, "cublasGemmEx"),
                   .run = run,
                   .context = multiplication,
                   .stays_warm = true};
    item->label.precision = format->precision;
    item->label.size = 3 * bytes;
    item->label.flops = 2 * pow(order, 3);
    return session_fill(session, start_of(all), 3 * bytes, format->mask, format->bits) &&
           enqueue(multiplication, 1) && verify(multiplication);
}

bool measure_tensor(Session *session)
{
    if (session->info.tensor_obstacle)
        return fail(session->failure, STATUS_UNAVAILABLE, "%s", session->info.tensor_obstacle);
    uint64_t room = 0, bytes_per_element = 3 * (8 + 4 + 2), order = LEAST_ORDER;
    if (!session_buffer_room(session, &room))
        return false;
    room = room < session->settings->memory ? room : session->settings->memory;
    while (order < MOST_ORDER && order < ORDER_PER_MULTIPROCESSOR * (uint64_t)session->info.multiprocessors)
        order *= 2;
    /* Half the order still comes near the ceiling; less would not. */
    order /= order * order * bytes_per_element > room ? 2 : 1;
    if (order < LEAST_ORDER || order * order * bytes_per_element > room)
        return fail(session->failure, STATUS_UNAVAILABLE,
                    "too little of the device's memory is free or allowed");

    Multiplication multiplications[TENSOR_TYPES] = {{0}};
    Case cases[TENSOR_TYPES];
    size_t count = 0;
    bool ok = true;
    for (TensorType type = TENSOR_FP64; ok && type <= TENSOR_FP16; type++)
        if (is_measurable(session, type)) {
            multiplications[count].session = session;
            ok = prepare(&multiplications[count], type, (int)order, &cases[count]);
            count++;
        }
    ok = ok && session_sample(session, cases, count, 0.01);
    for (size_t i = 0; i < count; i++)
        session_release(session, &multiplications[i].matrices);
    return ok;
}
