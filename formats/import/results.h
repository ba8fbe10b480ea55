/* Gathers benchmarks' results over runs, counts, devices and files, and then gives each its key. */
#ifndef RAFTER_IMPORT_RESULTS_H
#define RAFTER_IMPORT_RESULTS_H

#include "formats/import/import.h"

/* One run's figure, under a key without qualifiers; its texts must be the machine's or literals. Of several
 * runs on the same threads and ranks the best counts. Fails if an earlier file gave the same. */
bool import_result(Import *import, Key key, Figure figure, GError **error);

/* One run's times by message size, likewise. */
bool import_times(Import *import, Key key, int ranks, const Curve *times, GError **error);

/* The device that a tool calls `model`, where `ordinal` counts the GPUs of that model from 0. A model keeps
 * its number from file to file. NULL with an error when there are too many. */
const char *import_device(Import *import, const char *model, guint ordinal, GError **error);

/* Whether an OpenCL or SYCL device of this name is the host's processor. */
bool import_is_processor(const char *model);

/* A count of threads or ranks as a tool printed it; 0 if it is none. */
int import_count(double number);

#endif
