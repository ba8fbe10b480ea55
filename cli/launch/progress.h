/* Progress on standard error: one line that counts down on a terminal, plain lines in a log. */
#ifndef RAFTER_PROGRESS_H
#define RAFTER_PROGRESS_H

#include <stdbool.h>

typedef struct {
    const char *activity;
    double started, expected_seconds, later_seconds;
    double shown_at;
    bool on_terminal;
} Progress;

/* With no expected time, nothing is shown. */
Progress progress_begin(const char *activity, double expected_seconds, double later_seconds);
void progress_update(Progress *progress);
void progress_end(const Progress *progress);

#endif
