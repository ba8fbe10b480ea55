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

/* For a worker's main: prints any failure as "error: message" or "unavailable: message", which the front end
 * picks out of a launcher's other output, and returns the exit status. */
int failure_report(const Failure *failure);

#endif
