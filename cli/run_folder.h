/* Creates a run's folder, and removes one that came to nothing. */
#ifndef RAFTER_RUN_FOLDER_H
#define RAFTER_RUN_FOLDER_H

#include "base/error.h"

/* Creates `wanted`, or with NULL a new folder under results/ named after the host and the time, with samples/
 * in it. A folder that holds another run is refused, even one that was started at the same moment. */
char *run_folder_create(const char *wanted, GError **error);

/* If the run has no measurement, removes its samples/, and with `is_new` the folder, so that the same --out
 * serves the next try. Returns whether it did. */
bool run_folder_discard_empty(const char *folder, bool is_new);

#endif
