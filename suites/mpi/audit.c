/* Messages within a node cross its memory system. A host that moves its guest's cores keeps them in one place
 * for longer than this suite runs, so its samples agree while the next run's differ. The CPU suites watch the
 * same memory system for longer. */
#include <math.h>

#include "suites/mpi/parts.h"

void mpi_audit(Machine *machine, const SeriesList *own)
{
    const Figure *dram = machine_figure(machine, key_of("cpu.dram.bandwidth"));
    if (!dram || dram->verdict != VERDICT_NOISY || !dram->has_range || !(dram->low > 0))
        return;
    double factor = sqrt(dram->high / dram->low);
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        bool is_speed = figure->unit == UNIT_SECONDS || figure->unit == UNIT_BYTES_PER_SECOND;
        if (!is_speed || figure->verdict == VERDICT_NONE || !g_str_has_prefix(figure->key, "mpi.intra."))
            continue;
        const char *reason = "the host's memory bandwidth varies too much";
        figure_widen(figure, figure->value / factor, reason);
        figure_widen(figure, figure->value * factor, reason);
    }
}
