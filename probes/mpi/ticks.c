/* Chooses the clock, and measures it against the monotonic one. */
#include "probes/mpi/ticks.h"

#include <stdio.h>
#include <string.h>

bool ticks_are_cycles;

void ticks_choose(void)
{
    char source[16] = "";
    FILE *file = fopen("/sys/devices/system/clocksource/clocksource0/current_clocksource", "re");
    if (!file)
        return;
    ticks_are_cycles = fgets(source, sizeof source, file) && strcmp(source, "tsc\n") == 0;
    fclose(file);
}

/* An interrupt between the readings would spoil a pair, so the tightest of several counts. */
Moment ticks_moment(void)
{
    Moment best = {0, 0};
    int64_t narrowest = INT64_MAX;
    for (int attempt = 0; attempt < 8; attempt++) {
        int64_t before = monotonic_nanoseconds();
        uint64_t ticks = ticks_now();
        int64_t width = monotonic_nanoseconds() - before;
        if (width < narrowest) {
            narrowest = width;
            best = (Moment){ticks, ticks_are_cycles ? before + width / 2 : (int64_t)ticks};
        }
    }
    return best;
}

double ticks_length(Moment first, Moment last)
{
    return (double)(last.nanoseconds - first.nanoseconds) * 1e-9 / (double)(last.ticks - first.ticks);
}
