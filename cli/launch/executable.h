/* Whether a probe can be loaded into a program, as far as its file tells. */
#ifndef RAFTER_CLI_LAUNCH_EXECUTABLE_H
#define RAFTER_CLI_LAUNCH_EXECUTABLE_H

#include <stdbool.h>

typedef struct {
    const char *obstacle; /* NULL, or a static clause: "is linked statically" */
    bool is_privileged;   /* nothing can watch it from outside either */
    bool has_sanitizer;   /* which by default refuses to start after a preloaded library */
} Executable;

/* A script, or a file that cannot be read, shows no obstacle. */
Executable executable_examine(const char *path);

#endif
