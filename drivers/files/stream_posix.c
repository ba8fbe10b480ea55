/* A stream in a file of its own. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "drivers/files/stream.h"

static void transfer(Stream *stream, const Pass *pass, char *buffer, uint64_t offset)
{
    bool writes = pass->motion == MOTION_WRITE;
    for (uint64_t done = 0; done < pass->size;) {
        ssize_t count = writes
                            ? pwrite(stream->file, buffer + done, pass->size - done, (off_t)(offset + done))
                            : pread(stream->file, buffer + done, pass->size - done, (off_t)(offset + done));
        if (count == 0 || (count < 0 && errno != EINTR)) {
            stream_fail(stream, writes ? "write" : "read", count ? strerror(errno) : "it ends too early");
            return;
        }
        done += count > 0 ? (uint64_t)count : 0;
    }
}

static void flush(Stream *stream)
{
    if (fsync(stream->file) != 0)
        stream_fail(stream, "flush", strerror(errno));
}

static void evict(Stream *stream)
{
    posix_fadvise(stream->file, 0, 0, POSIX_FADV_DONTNEED);
}

static void close_file(Stream *stream)
{
    close(stream->file);
}

/* The file keeps its name while it is open, because Btrfs and ZFS need not flush one that has none. */
void stream_open(Stream *stream, bool is_direct)
{
    static const StreamOperations operations = {transfer, flush, evict, close_file, false};
    char name[32];
    snprintf(name, sizeof name, "data-%u", (unsigned)stream->identity);
    stream->is_direct = is_direct;
    stream->file =
        open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC | (is_direct ? O_DIRECT : 0), S_IRUSR | S_IWUSR);
    if (stream->file < 0) {
        stream_fail(stream, "create", strerror(errno));
        return;
    }
    stream->operations = &operations;
    /* Reading ahead would hide the transfer's size, and serve random reads from the cache. */
    posix_fadvise(stream->file, 0, 0, POSIX_FADV_RANDOM);
}
