/* Creates a run's folder, and removes one that came to nothing. */
#ifndef RAFTER_RUN_FOLDER_H
#define RAFTER_RUN_FOLDER_H

#include "base/error.h"

typedef struct {
    const char *noun;    /* "run" */
    const char *records; /* the subfolder that is written to: "samples" */
    const char *result;  /* "machine.json" */
} FolderKind;

/* Creates `wanted`, or with NULL a new folder under results/ named after `subject` and the time, with the
 * records' subfolder in it. A folder that holds another of its kind is refused, even one that was started at
 * the same moment. */
char *folder_create(FolderKind kind, const char *wanted, const char *subject, GError **error);

/* The same for a run, which is named after the host. */
char *run_folder_create(const char *wanted, GError **error);

/* If the run has no measurement, removes its samples/, and with `is_new` the folder, so that the same --out
 * serves the next try. Returns whether it did. */
bool run_folder_discard_empty(const char *folder, bool is_new);

#endif
