/* Creates a run's folder. */
#ifndef RAFTER_RUN_FOLDER_H
#define RAFTER_RUN_FOLDER_H

#include "base/error.h"

/* Creates `wanted`, or with NULL a new folder under results/ named after the host and the time, with samples/
 * in it. A folder that holds another run is refused, even one that was started at the same moment. */
char *run_folder_create(const char *wanted, GError **error);

#endif
