/* The dependent chain of register adds that measures the core clock. */
#include "kernels/cycles.h"

uint64_t cycles_spin(uint64_t rounds)
{
    /* The step stays in a register: recent cores fold adds of constants at no latency. A round is long,
     * because the loop's own instructions can delay the chain by a cycle or two. */
    uint64_t sum = 0, step = 1;
    __asm__ volatile("" : "+r"(step));
    for (; rounds > 0; rounds--) {
#pragma GCC unroll 1024
        for (int i = 0; i < CYCLES_PER_ROUND; i++) {
            sum += step;
            __asm__ volatile("" : "+r"(sum));
        }
    }
    return sum;
}
