/* Opens and closes the rank's trace. Whatever fails on one rank, all go through the same collectives. */
#include "probes/mpi/recording.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/copies.h"
#include "common/trace_watch.h"
#include "probes/mpi/alignment.h"
#include "probes/mpi/communicators.h"
#include "probes/mpi/job.h"
#include "probes/mpi/sampler.h"
#include "probes/mpi/stacks.h"
#include "probes/mpi/stream.h"
#include "probes/mpi/watchdog.h"

static Moment started;
static Alignment first_alignment;

void recording_prepare(void)
{
    const char *folder = getenv(TRACE_FOLDER_VARIABLE);
    snprintf(job.folder, sizeof job.folder, "%s", folder ? folder : ".");
    ticks_choose();
    started = ticks_moment();
    job.process = getpid();
    job.phase = PHASE_STARTING;
    bool is_second_job = access(job_file(TRACE_EVENTS_FOLDER, TRACE_EVENTS_SUFFIX).text, F_OK) == 0;
    Copy copy = this_copy();
    job.rank = copy.rank > 0 ? (int)copy.rank : 0;
    job.ranks = copy.ranks > 0 ? (int)copy.ranks : 0;
    if (!is_second_job)
        watchdog_start();
}

/* Returns the file, or minus the error. A node that does not see the folder gets one of its own. */
static int create_events(void)
{
    Path path = job_file(TRACE_EVENTS_FOLDER, TRACE_EVENTS_SUFFIX);
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file = open(path.text, flags, 0666);
    if (file < 0 && errno == ENOENT) {
        for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
            *slash = '\0';
            mkdir(path.text, 0777);
        }
        file = open(path.text, flags, 0666);
    }
    return file < 0 ? -errno : file;
}

/* Non-blocking, so that a rank without the probe cannot take it for a collective of the program's. */
static bool holds_everywhere(bool condition)
{
    int own = condition, all = 0;
    MPI_Request request;
    job.is_meeting = true;
    PMPI_Iallreduce(&own, &all, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD, &request);
    PMPI_Wait(&request, MPI_STATUS_IGNORE);
    job.is_meeting = false;
    return all;
}

static const char *why_unclaimed(int cause)
{
    if (cause != EEXIST)
        return strerror(cause);
    return job.ranks == 1 && is_one_of_many_copies()
               ? "the launcher started copies that do not see each other; give --launcher the one of the "
                 "program's MPI, or srun its --mpi option"
               : "the trace holds an earlier one";
}

/* The trace belongs to the job whose rank 0 creates its file. Returns the job's number, or 0. */
static uint64_t claim_trace(int *file)
{
    uint64_t number = 0;
    if (job.rank == 0 && (*file = create_events()) >= 0)
        number = hash_with(hash_with((uint64_t)time(NULL), (uint64_t)job.process), started.ticks) | 1;
    else if (job.rank == 0)
        fprintf(stderr, "rafter: an MPI job runs unrecorded: %s\n", why_unclaimed(-*file));
    PMPI_Bcast(&number, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    if (number && job.rank > 0 && (*file = create_events()) < 0)
        fprintf(stderr, "rafter: rank %d runs unrecorded: %s\n", job.rank, strerror(-*file));
    return number;
}

static void describe_process(TraceHeader *header)
{
    static char version[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    PMPI_Get_library_version(version, &length);
    for (char *tab = version; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    snprintf(header->library, sizeof header->library, "%.*s", (int)strcspn(version, ",\n"), version);
    long cpus = sysconf(_SC_NPROCESSORS_ONLN);
    header->cpus = cpus > 0 ? (uint32_t)cpus : 0;
    gethostname(header->host, sizeof header->host - 1);
    if (readlink("/proc/self/exe", header->program, sizeof header->program - 1) < 0)
        header->program[0] = '\0';
}

bool recording_start(Thread *thread)
{
    PMPI_Comm_rank(MPI_COMM_WORLD, &job.rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &job.ranks);
    bool is_watched_everywhere = holds_everywhere(watchdog_sees_watch());
    int file = -1;
    TraceHeader header = {.format = TRACE_FORMAT,
                          .version = TRACE_VERSION,
                          .rank = job.rank,
                          .ranks = job.ranks,
                          .process = job.process,
                          .job = claim_trace(&file),
                          .date = time(NULL)};
    if (!header.job)
        return false;
    if (!is_watched_everywhere)
        watchdog_give_up_watch();
    describe_process(&header);
    stacks_catch_endings();
    header.sample_seconds = sampler_start(thread);
    first_alignment = alignment_start();
    Moment origin = ticks_moment();
    header.origin = origin.ticks;
    header.offset = (double)(origin.nanoseconds + first_alignment.offset) * 1e-9;
    header.clock_error = (double)first_alignment.error * 1e-9;
    job.ticks_per_microsecond = (uint64_t)(1e-6 / ticks_length(started, origin));
    if (file >= 0)
        stream_open(file, &header, started, origin);
    lock_take(&recorder_lock);
    communicators_start();
    lock_release(&recorder_lock);
    watchdog_start();
    /* Creating files takes some ranks far longer than others, which must not look like the program's doing.
     */
    PMPI_Barrier(MPI_COMM_WORLD);
    return true;
}

void recording_finish(void)
{
    stream_end(TRACE_FINALIZED, 0);
    Alignment last = alignment_finish();
    stream_close((double)(last.offset - first_alignment.offset) / (double)(last.time - first_alignment.time),
                 first_alignment.time, (double)last.error * 1e-9);
    stacks_withdraw();
    watchdog_stop_beating();
}

void recording_leave(void)
{
    watchdog_stop();
    job.phase = PHASE_OVER;
}
