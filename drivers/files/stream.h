/* One writer's file, or its part of a shared one: what goes into it, and the checks on what comes back. */
#ifndef RAFTER_DRIVERS_FILES_STREAM_H
#define RAFTER_DRIVERS_FILES_STREAM_H

#include <stdint.h>

#include "common/failure.h"

enum { BLOCK_BYTES = 4096 };

/* A file repeats `pattern`, apart from a stamp in each block. Streams that take turns may share these. */
typedef struct {
    char *pattern, *landing;
    uint64_t bytes;
} Buffers;

/* MOTION_CHECK reads from the start, and compares every byte that was ever written. */
typedef enum { MOTION_WRITE, MOTION_READ, MOTION_RANDOM_READ, MOTION_CHECK } Motion;

typedef struct {
    Motion motion;
    uint64_t size, count; /* of the transfers; a power of two, from a block to the buffers' size */
    bool is_collective;
} Pass;

typedef struct Stream Stream;

/* They report through stream_fail. */
typedef struct {
    void (*transfer)(Stream *stream, const Pass *pass, char *buffer, uint64_t offset);
    void (*flush)(Stream *stream);
    void (*evict)(Stream *stream); /* from the page cache */
    void (*close)(Stream *stream);
    bool is_joint; /* all ranks must make the same calls, even after a failure */
} StreamOperations;

struct Stream {
    const StreamOperations *operations; /* NULL until it is open */
    const Buffers *buffers;
    const char *place; /* for messages */
    uint32_t identity; /* no other stream of the job has it */
    int file;
    struct SharedFile *shared;
    bool is_direct, has_failed;
    uint64_t bytes, position, last_offset;
    uint32_t *versions; /* how often each block was written */
    Failure failure;    /* the first */
};

/* `bytes` is a power of two. Aborts without memory, as does stream_resize. */
Buffers buffers_new(uint64_t bytes, uint64_t seed);
void buffers_free(Buffers *buffers);

/* Creates a file of its own in the working directory, for a stream that has its buffers, place and identity.
 */
void stream_open(Stream *stream, bool is_direct);
void stream_close(Stream *stream);

/* To a higher power of two. The next transfer starts at the old end. */
void stream_resize(Stream *stream, uint64_t bytes);

/* Only stream_run belongs on the clock. It goes on where the last pass ended, flushes what it writes, and
 * checks the stamps of what it reads. stream_finish compares all of the last transfer. */
void stream_prepare(Stream *stream, const Pass *pass);
void stream_run(Stream *stream, const Pass *pass);
void stream_finish(Stream *stream, const Pass *pass);

/* `action` completes "cannot": "write", "flush". */
void stream_fail(Stream *stream, const char *action, const char *cause);

#endif
