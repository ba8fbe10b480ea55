/* The ring and its file. Plain writes, unlike a mapped file, are quick on parallel file systems and fail
 * without a signal on a full one. */
#include "probes/mpi/stream.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "probes/mpi/lock.h"

/* 256 KiB: large enough for a write to be cheap, and small beside the program's share of the cache. */
enum { RING_RECORDS = 1 << 13 };

static TraceRecord ring[RING_RECORDS];

/* Positions count all records so far. */
static struct {
    uint64_t added;
    _Atomic uint64_t published, written;
    Lock writing; /* guards what follows */
    int file;
    TraceHeader header;
    Moment started, origin;
    TraceRecord end;
    atomic_bool is_open;
} stream;

void stream_fail(int cause)
{
    if (!atomic_exchange(&stream.is_open, false))
        return;
    char line[200];
    snprintf(line, sizeof line,
             "rafter: rank %d goes on unrecorded, because its trace cannot be written: %s\n",
             stream.header.rank, strerror(cause));
    if (write(STDERR_FILENO, line, strlen(line)) < 0)
        return;
}

static void write_at(const void *data, size_t bytes, uint64_t offset)
{
    /* Past this limit the kernel would kill the program. */
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && offset + bytes > limit.rlim_cur)
        stream_fail(EFBIG);
    for (size_t done = 0; done < bytes && stream.is_open;) {
        ssize_t count = pwrite(stream.file, (const char *)data + done, bytes - done, (off_t)(offset + done));
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            stream_fail(count ? errno : ENOSPC);
    }
}

static void write_records(const TraceRecord *records, size_t count, uint64_t position)
{
    write_at(records, count * sizeof *records, sizeof(TraceHeader) + position * sizeof *records);
}

/* The ranks of a host share their origin closely, so a rate measured from there keeps them in step. */
static void write_header(void)
{
    Moment now = ticks_moment();
    bool is_early = now.nanoseconds - stream.origin.nanoseconds < 100000;
    stream.header.seconds_per_tick = ticks_length(is_early ? stream.started : stream.origin, now);
    write_at(&stream.header, sizeof stream.header, 0);
}

/* Doing this twice does no harm, which lets a signal handler go ahead without the lock. */
static void write_published(void)
{
    uint64_t last = stream.published;
    for (uint64_t position = stream.written, count = 0; position < last; position += count) {
        count = RING_RECORDS - position % RING_RECORDS;
        count = count < last - position ? count : last - position;
        write_records(&ring[position % RING_RECORDS], count, position);
    }
    if (stream.end.type)
        write_records(&stream.end, 1, last);
    stream.written = last;
}

void stream_open(int file, const TraceHeader *header, Moment started, Moment origin)
{
    stream.file = file;
    stream.header = *header;
    stream.started = started;
    stream.origin = origin;
    stream.is_open = true;
    write_header();
}

void stream_flush(void)
{
    static uint64_t described;
    lock_take(&stream.writing);
    if (stream.published != described) {
        write_header();
        write_published();
        described = stream.written;
    }
    lock_release(&stream.writing);
}

void stream_publish(void)
{
    atomic_store_explicit(&stream.published, stream.added, memory_order_release);
}

void stream_make_room(size_t count)
{
    if (stream.added + count - stream.written <= RING_RECORDS)
        return;
    stream_publish();
    stream_flush();
}

TraceRecord *stream_next(void)
{
    stream_make_room(1);
    return &ring[stream.added++ % RING_RECORDS];
}

void stream_add(const TraceRecord *records, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *stream_next() = records[i];
}

void stream_add_text(TraceTable table, uint16_t number, const char *text)
{
    TraceRecord record;
    for (size_t done = 0, bytes = strlen(text) + 1; done < bytes; done += sizeof record.text.text) {
        record.text = (TraceText){.type = TRACE_TEXT, .table = (uint8_t)table, .number = number};
        memcpy(record.text.text, text + done, strnlen(text + done, sizeof record.text.text));
        stream_add(&record, 1);
    }
}

void stream_end(TraceEnding ending, int code)
{
    bool is_locked = lock_take_soon(&stream.writing);
    if (!stream.end.type || ending == TRACE_FINALIZED)
        stream.end.end =
            (TraceEnd){.type = TRACE_END, .ending = (uint8_t)ending, .code = code, .time = ticks_now()};
    write_header();
    write_published();
    if (is_locked)
        lock_release(&stream.writing);
}

void stream_close(double drift, int64_t aligned_at, double clock_error)
{
    lock_take(&stream.writing);
    stream.header.drift = drift;
    /* The offset was measured before the origin, and the clock has drifted in between. */
    stream.header.offset += drift * (double)(stream.origin.nanoseconds - aligned_at) * 1e-9;
    if (clock_error > stream.header.clock_error)
        stream.header.clock_error = clock_error;
    write_header();
    /* NFS reports a full disk only now. */
    if (stream.is_open && close(stream.file) != 0)
        stream_fail(errno);
    stream.is_open = false;
    lock_release(&stream.writing);
}
