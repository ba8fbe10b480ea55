/* The mpi suite: messages and collectives. */
#include "suites/suite.h"

#include "drivers/mpi/settings.h"
#include "fit/audit.h"
#include "suites/mpi/fit_mpi.h"
#include "suites/mpi/parts.h"

/* The links take their ranges from their partners, not from parts of the run, so they are fitted only once.
 */
static void finish(Machine *machine, const SeriesList *own)
{
    fit_links(machine, own);
    audit_follow_dram(machine, "mpi.intra.*");
}

const Suite mpi_suite = {
    .name = MESSAGE_SUITE,
    .summary = "message latency and bandwidth within and between nodes, and collectives",
    .method = "Message times are fitted as latency plus size over bandwidth, in segments, because protocols "
              "change with size. Ping-pong times are one way. The latency is the first segment's, and the "
              "peak bandwidth is that of the best measured size. A node's link is timed with several "
              "partners in turn, while all other nodes do the same. It has the median partner's latency "
              "and the best partner's bandwidth.",
    .options = mpi_options,
    .parallel_worker = "rafter-mpi",
    .needs = "an MPI compiler",
    .role = ROLE_MESSAGES,
    .flags = SUITE_BY_DEFAULT | SUITE_FITS_IMPORTS,
    .seconds = {4, 15, 90},
    .keys = &mpi_keys,
    .fit = fit_mpi,
    .audit = finish,
    .remark = mpi_remark,
    .summarize = mpi_summarize,
    .draw = mpi_draw,
};
