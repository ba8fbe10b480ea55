/* A stream in a file that all ranks share through MPI-IO, whose errors come back as codes. */
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "drivers/files/ranks.h"

enum { REST_NANOSECONDS = 500000 };

struct SharedFile {
    MPI_File file;
    const Team *team;
};

void ranks_rest(void)
{
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
        nanosleep(&(struct timespec){.tv_nsec = REST_NANOSECONDS}, NULL);
}

static bool succeeds(Stream *stream, const char *action, int code)
{
    char text[MPI_MAX_ERROR_STRING] = "";
    int length = 0;
    if (code == MPI_SUCCESS)
        return true;
    MPI_Error_string(code, text, &length);
    for (char *end = text; (end = strchr(end, '\n'));)
        *end = ' ';
    stream_fail(stream, action, text);
    return false;
}

static void transfer(Stream *stream, const Pass *pass, char *buffer, uint64_t offset)
{
    const Team *team = stream->shared->team;
    uint64_t piece = stream->buffers->bytes;
    uint64_t turn = offset / piece * (uint64_t)team->size[TEAM_WORLD] + (uint64_t)team->rank[TEAM_WORLD];
    uint64_t position = turn * piece + offset % piece;
    MPI_Offset at = (MPI_Offset)position;
    MPI_File file = stream->shared->file;
    MPI_Status status;
    int size = (int)pass->size, moved = 0;
    bool writes = pass->motion == MOTION_WRITE;
    errno = 0;
    int code = writes ? (pass->is_collective ? MPI_File_write_at_all
                                             : MPI_File_write_at)(file, at, buffer, size, MPI_BYTE, &status)
                      : (pass->is_collective ? MPI_File_read_at_all
                                             : MPI_File_read_at)(file, at, buffer, size, MPI_BYTE, &status);
    /* Open MPI answers a full disk with a short count, or with a code that names no cause. */
    int cause = errno;
    if (code == MPI_SUCCESS && MPI_Get_count(&status, MPI_BYTE, &moved) == MPI_SUCCESS && moved == size)
        return;
    const char *action = writes ? "write" : "read";
    if (cause == ENOSPC || cause == EDQUOT)
        stream_fail(stream, action, strerror(cause));
    else if (succeeds(stream, action, code))
        stream_fail(stream, action, "MPI-IO moved only a part of the data; is the disk full?");
}

static void flush(Stream *stream)
{
    succeeds(stream, "flush", MPI_File_sync(stream->shared->file));
}

/* MPI-IO has no portable way past the page cache, so one rank of each node empties it from outside. */
static void evict(Stream *stream)
{
    team_barrier(stream->shared->team, TEAM_WORLD);
    if (stream->file >= 0)
        posix_fadvise(stream->file, 0, 0, POSIX_FADV_DONTNEED);
    team_barrier(stream->shared->team, TEAM_WORLD);
}

static void close_file(Stream *stream)
{
    if (stream->file >= 0)
        close(stream->file);
    MPI_File_close(&stream->shared->file);
    free(stream->shared);
}

/* The standard's names, and then those that Open MPI's own Lustre driver reads. */
static MPI_Info hints_for(Striping striping)
{
    MPI_Info hints = MPI_INFO_NULL;
    if (striping.count == 0)
        return hints;
    char count[24], size[24];
    snprintf(count, sizeof count, "%d", striping.count);
    snprintf(size, sizeof size, "%llu", (unsigned long long)striping.size);
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "striping_factor", count);
    MPI_Info_set(hints, "striping_unit", size);
    MPI_Info_set(hints, "stripe_width", count);
    MPI_Info_set(hints, "stripe_size", size);
    return hints;
}

void ranks_open_shared(Stream *stream, const Team *team, const char *name, Striping striping)
{
    static const StreamOperations operations = {transfer, flush, evict, close_file, true};
    MPI_File file = MPI_FILE_NULL;
    MPI_Info hints = hints_for(striping);
    int code = MPI_File_open(MPI_COMM_WORLD, name, MPI_MODE_RDWR | MPI_MODE_CREATE, hints, &file);
    if (hints != MPI_INFO_NULL)
        MPI_Info_free(&hints);
    /* Closing is collective, so a file that only some ranks have opened is left alone. */
    if (team_maximum(team, TEAM_WORLD, !succeeds(stream, "share", code)) > 0)
        return;
    stream->shared = malloc(sizeof *stream->shared);
    if (!stream->shared)
        abort();
    *stream->shared = (struct SharedFile){file, team};
    stream->operations = &operations;
    stream->file = team->rank[TEAM_NODE] == 0 ? open(name, O_RDONLY | O_CLOEXEC) : -1;
    if (team->rank[TEAM_NODE] == 0 && stream->file < 0)
        stream_fail(stream, "open", strerror(errno));
}
