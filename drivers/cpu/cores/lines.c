/* Passes and shares cache lines. */
#include "drivers/cpu/cores/lines.h"

#include "common/clock.h"

/* A thread that waited with loads would share the line and then have to claim it: two transfers, not one. */
static inline void take_turn(atomic_int *turn, int side)
{
    for (int expected = side; !atomic_compare_exchange_strong_explicit(
             turn, &expected, !side, memory_order_relaxed, memory_order_relaxed);)
        expected = side;
}

static void take_turns(char *memory, size_t line, int side, uint64_t turns)
{
    atomic_int *turn = (void *)(memory + line * LINE_SPACING);
    for (uint64_t i = 0; i < turns; i++)
        take_turn(turn, side);
}

double lines_pass(char *memory, int side, uint64_t iterations)
{
    /* After its second turn on a spare line, a side knows that the other is running. */
    take_turns(memory, PASSED_LINES, side, 2);
    double start = clock_seconds();
    for (size_t line = 0; line < PASSED_LINES; line++)
        take_turns(memory, line, side, iterations);
    return clock_seconds() - start;
}

void lines_add_plainly(volatile uint64_t *counter, uint64_t iterations)
{
    for (uint64_t i = 0; i < iterations; i++)
        *counter += 1;
}

void lines_add_atomically(_Atomic uint64_t *counter, uint64_t iterations)
{
    for (uint64_t i = 0; i < iterations; i++)
        atomic_fetch_add_explicit(counter, 1, memory_order_relaxed);
}
