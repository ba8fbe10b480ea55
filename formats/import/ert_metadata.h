/* What ERT records about a run, in its sweeps and in roofline.json. */
#ifndef RAFTER_ERT_METADATA_H
#define RAFTER_ERT_METADATA_H

#include "formats/import/import.h"

/* Zero and empty are "not recorded". */
typedef struct {
    Text host, version;
    int processes, threads_each, flops;
    double timestamp;
    bool is_gpu;
} ErtMetadata;

/* Takes a line such as "MPI_PROCS 24", and passes over any that it does not know. */
void ert_metadata_add(ErtMetadata *metadata, const char *line);

/* Over all processes; 0 for a GPU. */
int ert_metadata_threads(const ErtMetadata *metadata);

const char *ert_metadata_device(const ErtMetadata *metadata, const Import *import);

/* Gives the machine its name and date, unless it has them. */
void ert_metadata_record(const ErtMetadata *metadata, Import *import);

/* ERT takes any cluster of rates for a level, so this marks an L4 or deeper as unresolved. */
void ert_doubt_deep_level(Figure *figure);

#endif
