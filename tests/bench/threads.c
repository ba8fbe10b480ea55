/* Plain loops to hold the openmp and cores suites against: "barrier" or "pingpong" prints one's seconds. The
 * caller pins the threads, with OMP_PLACES and OMP_PROC_BIND. */
#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum { BARRIERS = 500000, ROUND_TRIPS = 1000000 };

static double barrier_seconds(void)
{
    double start = 0;
#pragma omp parallel
    {
#pragma omp single
        start = omp_get_wtime();
        for (int i = 0; i < BARRIERS; i++) {
#pragma omp barrier
        }
    }
    return (omp_get_wtime() - start) / BARRIERS;
}

static double one_way_seconds(void)
{
    static _Alignas(4096) atomic_int turn[1024];
    double start = 0;
#pragma omp parallel num_threads(2)
    {
        int side = omp_get_thread_num();
#pragma omp single
        start = omp_get_wtime();
        for (int i = 0; i < ROUND_TRIPS; i++)
            while (!atomic_compare_exchange_strong(turn, &(int){side}, !side))
                continue;
    }
    return (omp_get_wtime() - start) / ROUND_TRIPS / 2;
}

int main(int argc, char **argv)
{
    printf("%g\n", argc > 1 && strcmp(argv[1], "barrier") == 0 ? barrier_seconds() : one_way_seconds());
    return 0;
}
