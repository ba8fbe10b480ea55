/* Opens what a user gives as MACHINE. */
#ifndef RAFTER_MACHINES_H
#define RAFTER_MACHINES_H

#include "model/machine.h"

/* `name` is a run folder, a machine.json, a spec sheet or, where no such file exists, a reference
 * machine's name. `overrides` are --set's KEY=VALUE texts, or NULL. */
Machine *machines_open(const char *name, char *const *overrides, GError **error);

/* The same, faster, for a command that needs no curve. */
Machine *machines_open_figures(const char *name, GError **error);

/* The file that machines_open would read, which may not exist. */
char *machines_file(const char *name);

#endif
