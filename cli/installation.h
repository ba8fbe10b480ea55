/* Finds Rafter's own files from where the running program lies, so that an installation can be moved. */
#ifndef RAFTER_INSTALLATION_H
#define RAFTER_INSTALLATION_H

#include <glib.h>

/* The path of a worker, which lies beside the program. It may not exist. */
char *installation_worker(const char *name);

/* The absolute path of a library that is loaded into users' programs, from ../lib/rafter. It may not exist.
 */
char *installation_probe(const char *name);

/* The path of a file or folder under configs/, which is installed as ../share/rafter. It may not exist. */
char *installation_config(const char *name);

/* The sorted names, without the suffix, of such files in a folder under configs/. */
GStrv installation_list(const char *folder, const char *suffix);

#endif
