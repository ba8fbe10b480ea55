/* Stamps, moves and checks a stream's blocks. */
#include "drivers/files/stream.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "common/size.h"

/* It makes each block unlike all others, so that none can be deduplicated, misplaced or stale unseen. */
typedef struct {
    uint64_t offset;
    uint32_t identity, version;
} Stamp;

#define ODD_MULTIPLIER 0x9e3779b97f4a7c15U

Buffers buffers_new(uint64_t bytes, uint64_t seed)
{
    /* Direct I/O takes a piece for each run of adjacent pages, so scattered ones can halve its rate. */
    size_t room = 2 * bytes > HUGE_PAGE_BYTES ? 2 * bytes : HUGE_PAGE_BYTES;
    void *pattern = aligned_alloc(HUGE_PAGE_BYTES, room);
    if (!pattern)
        abort();
    madvise(pattern, room, MADV_HUGEPAGE);
    char *landing = (char *)pattern + room / 2;
    uint64_t state = (seed + 1) * ODD_MULTIPLIER;
    for (uint64_t *word = pattern; word < (uint64_t *)pattern + bytes / sizeof *word; word++) {
        state ^= state << 13;
        state ^= state >> 7;
        *word = state ^= state << 17;
    }
    memset(landing, 1, bytes);
    return (Buffers){pattern, landing, bytes};
}

void buffers_free(Buffers *buffers)
{
    free(buffers->pattern);
}

void stream_fail(Stream *stream, const char *action, const char *cause)
{
    if (!stream->has_failed)
        fail(&stream->failure, STATUS_FAILED, "cannot %s a file in %.300s: %s", action, stream->place, cause);
    stream->has_failed = true;
}

void stream_close(Stream *stream)
{
    if (stream->operations)
        stream->operations->close(stream);
    free(stream->versions);
    *stream = (Stream){0};
}

void stream_resize(Stream *stream, uint64_t bytes)
{
    uint32_t *versions = calloc(bytes / BLOCK_BYTES, sizeof *versions);
    if (!versions)
        abort();
    if (stream->versions)
        memcpy(versions, stream->versions, stream->bytes / BLOCK_BYTES * sizeof *versions);
    free(stream->versions);
    stream->versions = versions;
    stream->position = stream->bytes;
    stream->bytes = bytes;
}

static Stamp stamp_at(const Stream *stream, uint64_t offset)
{
    return (Stamp){offset, stream->identity, stream->versions[offset / BLOCK_BYTES]};
}

static char *pattern_at(const Stream *stream, uint64_t offset)
{
    return stream->buffers->pattern + (offset & (stream->buffers->bytes - 1));
}

static void check(Stream *stream, uint64_t size, bool every_byte)
{
    for (uint64_t at = 0; at < size && !stream->has_failed; at += BLOCK_BYTES) {
        const char *block = stream->buffers->landing + at;
        Stamp stamp = stamp_at(stream, stream->last_offset + at);
        if (memcmp(block, &stamp, sizeof stamp) == 0 &&
            (!every_byte || memcmp(block + sizeof stamp, pattern_at(stream, stamp.offset) + sizeof stamp,
                                   BLOCK_BYTES - sizeof stamp) == 0))
            continue;
        fail(&stream->failure, STATUS_FAILED,
             "a file in %.300s gave back other data than was written, in the block at byte %llu",
             stream->place, (unsigned long long)stamp.offset);
        stream->has_failed = true;
    }
}

static void write_at(Stream *stream, const Pass *pass, uint64_t offset)
{
    char *buffer = pattern_at(stream, offset);
    for (uint64_t at = 0; at < pass->size; at += BLOCK_BYTES) {
        stream->versions[(offset + at) / BLOCK_BYTES]++;
        Stamp stamp = stamp_at(stream, offset + at);
        memcpy(buffer + at, &stamp, sizeof stamp);
    }
    stream->operations->transfer(stream, pass, buffer, offset);
}

static void read_at(Stream *stream, const Pass *pass, uint64_t offset)
{
    if (pass->motion == MOTION_CHECK && stream->versions[offset / BLOCK_BYTES] == 0)
        return;
    stream->last_offset = offset;
    stream->operations->transfer(stream, pass, stream->buffers->landing, offset);
    check(stream, pass->size, pass->motion == MOTION_CHECK);
}

/* A permutation of a power of two's numbers: a block that came twice in a lap would come from a cache. */
static uint64_t shuffled(uint64_t number, uint64_t count)
{
    for (int round = 0; round < 2; round++) {
        number = (number * ODD_MULTIPLIER) & (count - 1);
        number ^= number >> (__builtin_ctzll(count) / 2 + 1);
    }
    return number;
}

void stream_prepare(Stream *stream, const Pass *pass)
{
    uint64_t aligned = (stream->position + pass->size - 1) & ~(pass->size - 1);
    stream->position = pass->motion == MOTION_CHECK || aligned >= stream->bytes ? 0 : aligned;
    if (!stream->is_direct)
        stream->operations->evict(stream);
}

/* Otherwise the page cache would merge two laps' writes, or serve the second lap's reads. */
static void start_lap(Stream *stream, const Pass *pass)
{
    stream->position = 0;
    if (!stream->is_direct)
        (pass->motion == MOTION_WRITE ? stream->operations->flush : stream->operations->evict)(stream);
}

void stream_run(Stream *stream, const Pass *pass)
{
    for (uint64_t i = 0; i < pass->count && (!stream->has_failed || stream->operations->is_joint); i++) {
        if (stream->position == stream->bytes)
            start_lap(stream, pass);
        uint64_t offset = stream->position;
        if (pass->motion == MOTION_RANDOM_READ)
            offset = shuffled(offset / pass->size, stream->bytes / pass->size) * pass->size;
        (pass->motion == MOTION_WRITE ? write_at : read_at)(stream, pass, offset);
        stream->position += pass->size;
    }
    if (pass->motion == MOTION_WRITE)
        stream->operations->flush(stream);
}

void stream_finish(Stream *stream, const Pass *pass)
{
    if (pass->motion == MOTION_READ || pass->motion == MOTION_RANDOM_READ)
        check(stream, pass->size, true);
}
