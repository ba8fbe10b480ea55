/* Plain loops to hold the openmp and cores suites against. "barrier" or "pingpong" prints the seconds of one:
 * over the whole loop, and in its median batch, which other work on the host disturbs less. The caller pins
 * the threads, with OMP_PLACES and OMP_PROC_BIND. */
#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCHES = 500, BATCH = 1000 };

static void barriers(void)
{
    for (int i = 0; i < BATCH; i++) {
#pragma omp barrier
    }
}

static void passes(void)
{
    static _Alignas(4096) atomic_int turn[1024];
    int side = omp_get_thread_num();
    for (int i = 0; i < BATCH / 2; i++)
        while (!atomic_compare_exchange_strong(turn, &(int){side}, !side))
            continue;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    void (*loop)(void) = argc > 1 && strcmp(argv[1], "barrier") == 0 ? barriers : passes;
    double seconds[BATCHES] = {0}, total = 0;
#pragma omp parallel num_threads(loop == passes ? 2 : omp_get_max_threads())
    {
        loop();
        for (int batch = 0; batch < BATCHES; batch++) {
            double start = omp_get_wtime();
            loop();
            if (omp_get_thread_num() == 0)
                total += seconds[batch] = omp_get_wtime() - start;
        }
    }
    qsort(seconds, BATCHES, sizeof *seconds, by_value);
    printf("%g %g\n", total / BATCHES / BATCH, seconds[BATCHES / 2] / BATCH);
    return 0;
}
