/* A process that removes the worker's folder however the worker ends, SIGKILL included. */
#ifndef RAFTER_DRIVERS_FILES_JANITOR_H
#define RAFTER_DRIVERS_FILES_JANITOR_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t pid; /* not above 0 where there is none */
    int pipe;
} Janitor;

/* Call it before MPI starts: a fork can damage memory that is registered with a network adapter. */
Janitor janitor_start(void);

/* Names the folder, once, by its absolute path. */
bool janitor_watch(const Janitor *janitor, const char *path);

/* Ends it without any removal, and waits for that. It may have been dismissed before. */
void janitor_dismiss(Janitor *janitor);

#endif
