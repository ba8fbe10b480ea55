/* How code without GLib reports an error: an exit status and one line that names the cause. */
#ifndef RAFTER_FAILURE_H
#define RAFTER_FAILURE_H

#include <stdbool.h>

typedef enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,     /* a measurement or a write failed */
    STATUS_BAD_INPUT = 2,  /* bad usage or input */
    STATUS_THRESHOLD = 3,  /* a comparison missed its threshold */
    STATUS_UNAVAILABLE = 4 /* workers only: the suite cannot run here */
} Status;

typedef struct {
    Status status;
    char message[512];
} Failure;

/* Fills `failure` and returns false, so that a caller can write `return fail(...)`. */
__attribute__((format(printf, 3, 4))) bool fail(Failure *failure, Status status, const char *format, ...);

/* What a worker's line of failure begins with. No launcher says these words, and they carry the status,
 * because a launcher that ends the other ranks may exit with theirs. */
const char *failure_prefix(Status status);

/* For a worker's main: prints any failure after its prefix, and returns the exit status. */
int failure_report(const Failure *failure);

#endif
