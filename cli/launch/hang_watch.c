/* The front end's side of common/trace_watch.h. */
#include "cli/launch/hang_watch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "base/file.h"
#include "common/clock.h"
#include "common/trace_watch.h"

/* A large job's MPI_Init takes long, and no call completes meanwhile. */
#define START_SECONDS 30.0
/* A longer gap between two looks means that this process was suspended, and probably the job with it. */
#define LONGEST_GAP_SECONDS 0.5
/* How long to wait for the next answer. A rank looks for the order once a second, and may take another to
 * obey. */
#define LEAST_ANSWER_SECONDS 3.0
#define MOST_ANSWER_SECONDS 70.0

static char *watch_path(const HangWatch *watch)
{
    return g_build_filename(watch->folder, TRACE_WATCH_FILE, NULL);
}

bool hang_watch_begin(const HangWatch *watch, GError **error)
{
    g_autofree char *path = watch_path(watch);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return error_set(error, STATUS_BAD_INPUT, "%s is in the way; give --out another folder", path);
    TraceWatch contents = {PROGRESS_OUTSIDE_JOB, ORDER_NONE};
    return file_write(path, (const char *)&contents, sizeof contents, error);
}

/* Returns the progress, after giving the order if there is one. */
static uint64_t visit(const HangWatch *watch, uint64_t order)
{
    g_autofree char *path = watch_path(watch);
    uint64_t progress = PROGRESS_OUTSIDE_JOB;
    int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return progress;
    if ((order != ORDER_NONE && pwrite(file, &order, sizeof order, offsetof(TraceWatch, order)) < 0) ||
        pread(file, &progress, sizeof progress, offsetof(TraceWatch, progress)) != sizeof progress)
        progress = PROGRESS_OUTSIDE_JOB;
    close(file);
    return progress;
}

static bool have_all_answered(HangWatch *watch)
{
    guint known = watch->stacks->threads->len;
    visit(watch, ORDER_STACKS);
    stacks_read_folder(watch->stacks, watch->folder);
    if (watch->stacks->threads->len > known)
        watch->quiet_seconds = 0;
    return stacks_are_complete(watch->stacks) ||
           watch->quiet_seconds > CLAMP(watch->seconds / 4, LEAST_ANSWER_SECONDS, MOST_ANSWER_SECONDS);
}

bool hang_watch_may_go_on(void *data)
{
    HangWatch *watch = data;
    double now = clock_seconds();
    watch->quiet_seconds += fmin(now - watch->last_look, LONGEST_GAP_SECONDS);
    watch->last_look = now;
    if (watch->has_hung)
        return !have_all_answered(watch);
    uint64_t progress = visit(watch, ORDER_NONE);
    if (progress != watch->progress || progress == PROGRESS_OUTSIDE_JOB)
        watch->quiet_seconds = 0;
    watch->progress = progress;
    /* A rank may let another's report from two beats ago stand for its own. */
    double limit =
        watch->seconds * (1 + 2.0 / WATCH_BEATS) + (progress == PROGRESS_STARTING ? START_SECONDS : 0);
    watch->has_hung = watch->quiet_seconds > limit;
    if (watch->has_hung)
        watch->quiet_seconds = 0;
    return true;
}

void hang_watch_end(const HangWatch *watch)
{
    g_autofree char *path = watch_path(watch);
    g_unlink(path);
}
