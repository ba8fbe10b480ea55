/* The last cache's latency by a plain method that shares no code with the memory suite: a random chase in 4
 * MiB, after linear sweeps. The argument is L2's size in bytes. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "common/clock.h"

enum {
    CHASED_BYTES = 4 << 20,
    LINE_WORDS = 8,
    LINES = CHASED_BYTES / 64,
    SWEEPS = 8,
    HOPS = 2000,
    TRIES = 200
};

static void sweep(const volatile size_t *words, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof *words; i += LINE_WORDS)
        (void)words[i];
}

int main(int argc, char **argv)
{
    size_t evicting_bytes = argc == 2 ? 2 * strtoul(argv[1], NULL, 10) : 0;
    size_t bytes = (evicting_bytes / CHASED_BYTES + 2) * CHASED_BYTES,
           *words = aligned_alloc(CHASED_BYTES, bytes);
    if (!words)
        return 1;
    madvise(words, bytes, MADV_HUGEPAGE);
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        words[i] = i;
    /* Sattolo's shuffle leaves one cycle through all lines. */
    for (size_t line = LINES - 1; line > 0; line--) {
        size_t other = (size_t)random() % line * LINE_WORDS, held = words[line * LINE_WORDS];
        words[line * LINE_WORDS] = words[other];
        words[other] = held;
    }
    double best = INFINITY;
    size_t at = 0;
    for (int try = 0; try < TRIES; try++) {
        for (int i = 0; i < SWEEPS; i++)
            sweep(words, CHASED_BYTES);
        sweep(words + CHASED_BYTES / sizeof *words, evicting_bytes);
        double start = clock_seconds();
        for (int hop = 0; hop < HOPS; hop++)
            at = ((const volatile size_t *)words)[at];
        best = fmin(best, (clock_seconds() - start) / HOPS);
    }
    printf("%g\n", best);
    free(words);
    return 0;
}
