/* A rafter-blas process. There is one for each number of threads, because the environment at its start is the
 * only way to set them that every BLAS honours. */
#ifndef RAFTER_DRIVERS_LIBRARIES_CALLER_H
#define RAFTER_DRIVERS_LIBRARIES_CALLER_H

#include "drivers/libraries/gang.h"
#include "drivers/libraries/messages.h"

typedef struct {
    Gang gang;
    pid_t process; /* 0 when there is none */
    int socket;
    bool is_frozen;
    BlasIdentity identity;
} Caller;

/* Starts it on `caller->gang`, and has it load and probe the BLAS; a NULL file is the system's. Call
 * caller_end whatever this returns. */
bool caller_start(Caller *caller, const char *file, Failure *failure);
void caller_end(Caller *caller);

bool caller_ask(Caller *caller, Request request, Reply *reply, Failure *failure);

/* Stops it until the next request. A library's idle threads spin, and would take the CPUs from what runs
 * next. */
void caller_freeze(Caller *caller);

#endif
