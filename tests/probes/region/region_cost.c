/* Prints the nanoseconds per call of the region library, on each of THREADS threads that cycle through NAMES.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/clock.h"
#include "probes/region/rafter_region.h"

enum { PAIRS = 2000000, MOST = 1024 };

static void *mark(void *data)
{
    long count = *(const long *)data;
    char names[MOST][32];
    for (long i = 0; i < count; i++)
        snprintf(names[i], sizeof names[i], "solver/smoother/%d", (int)i);
    for (long pair = 0, i = 0; pair < PAIRS; pair++, i = i + 1 < count ? i + 1 : 0) {
        rafter_region_begin(names[i]);
        rafter_region_end(names[i], 1, 1);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    long threads = argc == 3 ? strtol(argv[1], NULL, 10) : 0,
         names = argc == 3 ? strtol(argv[2], NULL, 10) : 0;
    if (threads < 1 || threads > MOST || names < 1 || names > MOST) {
        fputs("usage: region_cost THREADS NAMES\n", stderr);
        return 2;
    }
    pthread_t team[MOST];
    double start = clock_seconds();
    for (long i = 0; i < threads; i++)
        if (pthread_create(&team[i], NULL, mark, &names) != 0)
            return 1;
    for (long i = 0; i < threads; i++)
        pthread_join(team[i], NULL);
    printf("%.1f\n", (clock_seconds() - start) * 1e9 / (2 * PAIRS));
    return 0;
}
