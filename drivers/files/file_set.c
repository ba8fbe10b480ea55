/* Fills, times and checks a set of streams. */
#include "drivers/files/file_set.h"

#include "drivers/files/ranks.h"
#include "drivers/files/writers.h"

typedef struct {
    Stream *streams;
    Pass pass;
} Round;

static bool is_sound(const FileSet *set, Failure *failure)
{
    for (int i = 0; i < set->count; i++)
        if (set->streams[i].has_failed) {
            *failure = set->streams[i].failure;
            return false;
        }
    return true;
}

bool file_set_is_open(const FileSet *set, Failure *failure)
{
    return team_agree(set->plan->team, is_sound(set, failure), failure);
}

void file_set_resize(FileSet *set, uint64_t bytes)
{
    for (int i = 0; i < set->count; i++)
        stream_resize(&set->streams[i], bytes);
    set->bytes = bytes;
}

static void run_stream(void *context, int writer)
{
    const Round *round = context;
    stream_run(&round->streams[writer], &round->pass);
}

double file_set_time(const FileSet *set, int writers, Pass pass, Failure *failure)
{
    int count = writers < set->count ? writers : set->count;
    for (int i = 0; i < count; i++)
        stream_prepare(&set->streams[i], &pass);
    if (set->spans_ranks)
        team_barrier(set->plan->team, TEAM_WORLD);
    double seconds = writers_run(count, run_stream, &(Round){set->streams, pass}, failure);
    for (int i = 0; i < count && seconds >= 0; i++)
        stream_finish(&set->streams[i], &pass);
    if (!set->spans_ranks)
        ranks_rest();
    return is_sound(set, failure) ? seconds : -1;
}

/* The slowest rank's seconds for all streams, or a negative number on every rank. */
static double run_everywhere(const FileSet *set, Motion motion, uint64_t bytes, Failure *failure)
{
    const FilesPlan *plan = set->plan;
    double seconds =
        file_set_time(set, set->count, (Pass){motion, plan->usual, bytes / plan->usual, false}, failure);
    return team_agree(plan->team, seconds >= 0, failure) ? team_maximum(plan->team, TEAM_WORLD, seconds) : -1;
}

bool file_set_fill(FileSet *set, double seconds, Failure *failure)
{
    double spent = 0;
    for (uint64_t bytes = set->plan->usual; bytes <= set->plan->file_bytes && 2 * spent <= seconds;
         bytes *= 2) {
        uint64_t added = bytes - set->bytes;
        file_set_resize(set, bytes);
        double step = run_everywhere(set, MOTION_WRITE, added, failure);
        if (step < 0)
            return false;
        spent += step;
    }
    return true;
}

bool file_set_check(const FileSet *set, Failure *failure)
{
    return run_everywhere(set, MOTION_CHECK, set->bytes, failure) >= 0;
}
