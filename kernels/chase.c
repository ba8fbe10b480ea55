/* Builds and follows the chase. */
#include "kernels/chase.h"

#include "kernels/random.h"

/* Each line is put in after a random earlier one, which leaves a single cycle, with every order equally
 * likely. */
void chase_link(ChaseLine *lines, size_t count, uint64_t seed)
{
    for (size_t i = 0; i < count; i++) {
        ChaseLine *earlier = &lines[(size_t)(random_unit(&seed) * (double)i)];
        lines[i].next = i > 0 ? earlier->next : lines;
        earlier->next = &lines[i];
    }
    lines->resume = lines;
}

void chase_sweep(const ChaseLine *lines, size_t count)
{
    for (const volatile ChaseLine *line = lines; line < lines + count; line++)
        (void)line->next;
}

void chase_run(ChaseLine *lines, uint64_t rounds)
{
    ChaseLine *line = lines->resume;
    for (; rounds > 0; rounds--) {
#pragma GCC unroll 64
        for (int i = 0; i < CHASE_LOADS_PER_ROUND; i++)
            line = line->next;
    }
    lines->resume = line;
}
