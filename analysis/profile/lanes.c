/* Packs stays into as few lanes as their overlaps allow. */
#include "analysis/profile/lanes.h"

#include <math.h>
#include <stdlib.h>

/* A lane with less than this part of the busiest one's time is no thread to speak of. */
#define LEAST_SHARE 0.1

static int by_start(const void *a, const void *b)
{
    double left = ((const Stay *)a)->first, right = ((const Stay *)b)->first;
    return (left > right) - (left < right);
}

/* Of the lanes that are free by then, the one that was last in use. */
static Stay *lane_for(GArray *lanes, const Stay *stay)
{
    Stay *found = NULL;
    for (Stay *lane = (Stay *)(void *)lanes->data, *end = lanes->len ? lane + lanes->len : lane; lane < end;
         lane++)
        if (lane->last <= stay->first && (!found || lane->last > found->last))
            found = lane;
    if (found)
        return found;
    g_array_set_size(lanes, lanes->len + 1);
    return &g_array_index(lanes, Stay, lanes->len - 1);
}

Time lanes_time(Stay *stays, guint count, int cpus)
{
    g_autoptr(GArray) lanes = g_array_new(FALSE, TRUE, sizeof(Stay));
    double busiest = 0, total = 0, end = 0;
    qsort(stays, count, sizeof *stays, by_start);
    for (const Stay *stay = stays; stay < stays + count; stay++) {
        Stay *lane = lane_for(lanes, stay);
        lane->last = stay->last;
        lane->seconds += stay->seconds;
        busiest = fmax(busiest, lane->seconds);
        total += stay->seconds;
        end = fmax(end, stay->last);
    }
    Time time = {.seconds = fmax(busiest, total / MAX(cpus, 1)), .span = end - stays->first};
    for (guint i = 0; i < lanes->len; i++)
        time.threads += g_array_index(lanes, Stay, i).seconds >= LEAST_SHARE * busiest;
    time.cpus = MIN(time.threads, MAX(cpus, 1));
    return time;
}
