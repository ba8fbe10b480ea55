/* Watches a traced job for progress, and asks its ranks for their stacks when there is none. */
#ifndef RAFTER_CLI_LAUNCH_HANG_WATCH_H
#define RAFTER_CLI_LAUNCH_HANG_WATCH_H

#include "analysis/hang/stacks.h"
#include "base/error.h"

typedef struct {
    const char *folder; /* the trace */
    double seconds;
    Stacks *stacks; /* gets the answers */
    bool has_hung;

    uint64_t progress;
    double last_look, quiet_seconds;
} HangWatch;

bool hang_watch_begin(const HangWatch *watch, GError **error);

/* A Program's may_go_on. */
bool hang_watch_may_go_on(void *data);

/* Ranks that have answered and outlived their launcher end when they find the watch gone. */
void hang_watch_end(const HangWatch *watch);

#endif
