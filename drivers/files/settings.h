/* The files worker's settings, and the words of its samples. */
#ifndef RAFTER_DRIVERS_FILES_SETTINGS_H
#define RAFTER_DRIVERS_FILES_SETTINGS_H

#include <stdint.h>

#include "common/options.h"

#define FILES_SUITE "files"

/* The first three have the kernel "read" or "write"; the last has the operation's name. */
#define TEST_TRANSFER "transfer"
#define TEST_RANKS "ranks"
#define TEST_STRIPES "stripes"
#define TEST_OPERATION "operation"
#define KERNEL_READ "read"
#define KERNEL_WRITE "write"
#define KERNEL_RANDOM_READ "random_read"

/* The variants of TEST_RANKS. Its cases count the ranks and bytes of the whole job. */
#define VARIANT_PER_RANK "per_rank"
#define VARIANT_INDEPENDENT "independent"
#define VARIANT_COLLECTIVE "collective"
/* Of TEST_STRIPES: the file system did not say whether it followed the hints. */
#define VARIANT_UNCONFIRMED "unconfirmed"

#define PARAMETER_FILE_BYTES "file_bytes"
#define PARAMETER_FLUSH_SHARE "flush_share" /* of a sample, for a flush with next to nothing to write */
#define PARAMETER_NODES "nodes"
#define PARAMETER_STRIPE_COUNT "stripe_count"
#define PARAMETER_STRIPE_SIZE "stripe_size"

/* The values of files.access. */
#define ACCESS_DIRECT "direct"
#define ACCESS_BUFFERED "buffered"
#define ACCESS_CACHED "cached"
#define ACCESS_MEMORY "memory"

enum { MOST_WRITERS = 256, MOST_STRIPES = 1024 };

typedef struct {
    WorkerSettings worker;
    const char *dir, *scratch;
    int threads, most_stripes, visits;
    uint64_t largest, file_size;
    double sample_seconds;
} FilesSettings;

extern const Option files_options[];

#endif
