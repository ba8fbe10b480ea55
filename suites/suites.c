/* The table of suites. */
#include "suites/suites.h"

#include <strings.h>

#include "drivers/cpu/settings.h"
#include "drivers/mpi/settings.h"
#include "gpu/settings.h"

const Suite suites[] = {
    {"roofs", "compute ceilings and the bandwidth of every cache level and DRAM", cpu_options, "rafter-cpu",
     "rafter-hybrid", "hwloc, and for ranks an MPI compiler"},
    {"memory", "STREAM, 2x19 streams, latency, scaling, NUMA, intensity and locality", cpu_options,
     "rafter-cpu", "rafter-hybrid", "hwloc, and for ranks an MPI compiler"},
    {"mpi", "message latency and bandwidth within and between nodes, and collectives", mpi_options, NULL,
     "rafter-mpi", "an MPI compiler"},
    {"gpu", "each NVIDIA device's roofs, transfers and memory modes", gpu_options, "rafter-gpu", NULL,
     "nvcc"},
    {NULL, NULL, NULL, NULL, NULL, NULL},
};

const Suite *suite_find(const char *name)
{
    for (const Suite *suite = suites; suite->name; suite++)
        if (strcasecmp(suite->name, name) == 0)
            return suite;
    return NULL;
}
