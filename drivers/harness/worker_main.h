/* The main function of every worker: it parses the options, has the work planned, and opens the samples. */
#ifndef RAFTER_DRIVERS_HARNESS_WORKER_MAIN_H
#define RAFTER_DRIVERS_HARNESS_WORKER_MAIN_H

#include "common/writer.h"
#include "drivers/harness/team.h"

typedef struct {
    const char *name;      /* for --suite, and in the samples' header */
    const Option *options; /* into settings that begin with WorkerSettings */
    size_t settings_bytes;
    const void *unset; /* the settings before any option or default; NULL is all zero */
} WorkerSuite;

/* What a worker was asked to do. It lasts until the worker has closed. */
typedef struct {
    const Team *team;
    const WorkerSuite *suite;
    void *settings;
    double started; /* when the process began, by team_seconds */
} Assignment;

/* All the functions are collective but `print`, which only rank 0 calls. They get worker_main's `state`. */
typedef struct {
    const char *launcher; /* what its usage line begins with, or NULL */
    const char *purpose;  /* a sentence for the help */
    TeamThreads threads;
    const WorkerSuite *const *suites; /* the first is the default; ends with NULL */
    bool (*plan)(void *state, const Assignment *assignment, Failure *failure);
    bool (*print)(void *state, FILE *out, Failure *failure);
    bool (*measure)(void *state, Writer *writer, Failure *failure);
    void (*close)(void *state); /* optional; follows `plan`, whatever that returned */
} Worker;

/* Returns the exit status. */
int worker_main(const Worker *worker, void *state, int argc, char **argv);

#endif
