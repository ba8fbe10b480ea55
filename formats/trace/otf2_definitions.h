/* The global definitions of an OTF2 archive, as far as MPI's events need them. */
#ifndef RAFTER_FORMATS_TRACE_OTF2_DEFINITIONS_H
#define RAFTER_FORMATS_TRACE_OTF2_DEFINITIONS_H

#include <otf2/otf2.h>

#include "formats/trace/build.h"

typedef struct {
    uint64_t id;
    uint32_t rank;
    bool is_first; /* of its rank's threads */
    const char *node;
} Otf2Thread;

typedef struct {
    uint32_t size;
    bool is_self, has_world_ranks;
    uint64_t members[]; /* ranks of the world */
} Otf2Group;

typedef struct Otf2Definitions Otf2Definitions;

/* NULL if the library fails. */
Otf2Definitions *otf2_definitions_read(OTF2_Reader *archive);
void otf2_definitions_free(Otf2Definitions *definitions);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Otf2Definitions, otf2_definitions_free)

/* The threads of MPI's ranks, and in `ranks` the number of those. */
GArray *otf2_threads(const Otf2Definitions *definitions, uint32_t *ranks);

int64_t otf2_time(const Otf2Definitions *definitions, uint64_t ticks);

/* These are NULL for what is not defined. The group is that of the ranks to which `rank` talks. */
const char *otf2_region_name(const Otf2Definitions *definitions, OTF2_RegionRef region);
const char *otf2_counter_name(const Otf2Definitions *definitions, OTF2_MetricRef metric, uint8_t position);
const Otf2Group *otf2_peers(const Otf2Definitions *definitions, OTF2_CommRef communicator, uint32_t rank);

#endif
