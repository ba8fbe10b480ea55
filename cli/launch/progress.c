/* Shows progress from the clock alone: workers run to a time budget, so they need not report it. */
#include "cli/launch/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "common/clock.h"

#define CLEAR_LINE "\r\033[K"
#define TERMINAL_SECONDS 0.9
#define LOG_SECONDS 30.0

static void show(Progress *progress)
{
    progress->shown_at = clock_seconds();
    double left = fmax(0, progress->expected_seconds - (progress->shown_at - progress->started)) +
                  progress->later_seconds;
    fprintf(stderr, "%sMeasuring %s: ", progress->on_terminal ? CLEAR_LINE : "", progress->activity);
    if (left > 0)
        fprintf(stderr, "about %.0f s left", ceil(left));
    else
        fputs("finishing", stderr);
    fputs(progress->on_terminal ? "" : "\n", stderr);
}

Progress progress_begin(const char *activity, double expected_seconds, double later_seconds)
{
    Progress progress = {activity, clock_seconds(),      expected_seconds, later_seconds,
                         0,        isatty(STDERR_FILENO)};
    if (expected_seconds > 0)
        show(&progress);
    return progress;
}

void progress_update(Progress *progress)
{
    if (progress->expected_seconds > 0 &&
        clock_seconds() - progress->shown_at > (progress->on_terminal ? TERMINAL_SECONDS : LOG_SECONDS))
        show(progress);
}

void progress_end(const Progress *progress)
{
    if (progress->expected_seconds > 0 && progress->on_terminal)
        fputs(CLEAR_LINE, stderr);
}
