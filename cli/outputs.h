/* Checks, before any work, that what a command will write replaces nothing that the user wants kept. */
#ifndef RAFTER_OUTPUTS_H
#define RAFTER_OUTPUTS_H

#include "base/error.h"

/* What a command reads. Each list ends with NULL, or is NULL. */
typedef struct {
    char *const *machines; /* as given for MACHINE */
    char *const *files;
} Inputs;

/* Refuses a path that is one of the inputs, under whatever name or link. */
bool outputs_spare(const char *path, Inputs inputs, GError **error);

/* The same for a picture with its script and data, and checks its ending. Unless the user has named it, a
 * picture that is there must be Rafter's. */
bool outputs_check_chart(const char *path, bool is_named, Inputs inputs, GError **error);

/* The same for a report. */
bool outputs_check_report(const char *path, bool is_named, Inputs inputs, GError **error);

/* For the machine.json and report.html that `run` and `fit` put into a folder. */
bool outputs_check_folder(const char *folder, Inputs inputs, GError **error);

#endif
