/* What the fits and the cost model agree on. */
#include "model/hierarchy.h"

const char *const cpu_level_names[] = {"l1", "l2", "l3", "l4", "dram"};

/* On many threads, a straight line also comes within a tenth of its end before it gets there. */
bool hierarchy_still_rises(double threads, double all)
{
    return threads > SATURATED * SATURATED * all;
}
