/* What the profiling probe is told, and the file that it keeps for each process.
 *
 * The file is a ProfileHeader and then records, each a multiple of 8 bytes, in the machine's byte order.
 * Zeros between records are padding. The probe maps the file and updates it in place, so it is whole at any
 * moment. */
#ifndef RAFTER_COMMON_PROFILE_RECORDS_H
#define RAFTER_COMMON_PROFILE_RECORDS_H

#include <stdint.h>

/* The probe, and the libraries beside it that it loads for Zydis and for PAPI. */
#define PROFILE_PROBE "profile.so"
#define PROFILE_DECODER "profile-decoder.so"
#define PROFILE_EVENTS "profile-events.so"

/* The absolute folder for the files. Without it the probe does nothing. */
#define PROFILE_FOLDER_VARIABLE "RAFTER_PROFILE_FOLDER"
/* Turns counting on. It is empty, or the caches to model: the number of last-level caches on a node, then the
 * bytes of one cache of each level, with commas between. */
#define PROFILE_COUNT_VARIABLE "RAFTER_PROFILE_COUNT"
/* PAPI's events, with commas between. One that starts with "?" is left out where the processor lacks it. */
#define PROFILE_EVENTS_VARIABLE "RAFTER_PROFILE_EVENTS"

#define PROFILE_RECORDS_NAME "rafter-counts"
enum {
    PROFILE_RECORDS_VERSION = 1,
    PROFILE_MOST_CACHES = 3,
    PROFILE_MOST_EVENTS = 8,
    PROFILE_EVENT_NAME_BYTES = 96,
    PROFILE_CPU_WORDS = 64,
    /* The cache model follows one line of 64 bytes in 64. */
    PROFILE_BYTES_PER_MISS = 4096,
};

typedef struct {
    char format[16];
    uint32_t version;
    int32_t rank; /* -1 without a launcher */
    char host[72];
    char problem[256];        /* why something was not recorded, or empty */
    uint64_t cpu_nanoseconds; /* of the process, also in threads that the probe does not know */
    uint64_t counted_until;   /* on the monotonic clock; a process that is killed loses the counts after it */
    uint64_t written_bytes;   /* by write calls, at a normal exit; otherwise 0 */
    uint64_t cpus[PROFILE_CPU_WORDS];          /* a bit for each that it was seen on */
    uint64_t cache_bytes[PROFILE_MOST_CACHES]; /* as modelled; 0 for none */
    char events[PROFILE_MOST_EVENTS][PROFILE_EVENT_NAME_BYTES];
} ProfileHeader;

typedef enum {
    RECORD_PADDING,
    RECORD_MODULE,
    RECORD_SAMPLE,
    RECORD_BLOCK,
    RECORD_MISSES,
    RECORD_CLOCK
} RecordKind;

/* Every record is about a place in a module. A module's own record comes before the others. */
typedef struct {
    uint16_t kind, bytes;
    uint32_t module;
    uint64_t offset; /* in its file */
} RecordHead;

#define MODULE_GENERATED "[generated code]"
#define MODULE_KERNEL "[kernel]"
#define MODULE_PROBE "[probe]"

typedef struct {
    RecordHead head;
    char path[]; /* or a name in brackets */
} ModuleRecord;

/* CPU time. A thread takes over the number of one that has ended, so
 * that their count stays bounded. */
typedef struct {
    RecordHead head;
    uint32_t thread;
    uint32_t was_counted; /* the thread was in translated code */
    uint64_t samples, nanoseconds;
    uint64_t faulting;    /* of those nanoseconds, in the kernel for page faults */
    uint64_t first, last; /* on the host's monotonic clock */
    int64_t events[];     /* as many as the header names */
} SampleRecord;

typedef enum {
    PRECISION_FP64,
    PRECISION_FP32,
    PRECISION_FP16,
    PRECISION_BF16,
    PRECISION_X87,
    PRECISIONS
} Precision;
typedef enum { WIDTH_SCALAR, WIDTH_128, WIDTH_256, WIDTH_512, WIDTHS } Width;

/* What one execution does. */
typedef enum {
    WEIGHT_FLOPS, /* see weight_of_flops */
    WEIGHT_FMA_FLOPS = PRECISIONS * WIDTHS,
    WEIGHT_DIVISIONS,  /* instructions, with square roots */
    WEIGHT_ARITHMETIC, /* instructions that have flops */
    WEIGHT_INSTRUCTIONS,
    WEIGHT_LOADS,
    WEIGHT_STORES,
    WEIGHT_LOADED, /* bytes */
    WEIGHT_STORED,
    WEIGHT_STREAMED,     /* the part of those that goes past the caches */
    WEIGHT_GUESSES,      /* instructions whose work depends on a state that the probe does not read */
    WEIGHT_ADDED_CYCLES, /* the most that counting it should cost */
    WEIGHTS
} WeightKind;

static inline int weight_of_flops(Precision precision, Width width)
{
    return (int)precision * WIDTHS + (int)width;
}

typedef struct {
    uint32_t of[WEIGHTS];
} Weight;

typedef enum {
    ENDING_GOES_ON, /* it may continue at its end */
    ENDING_STOPS,
    ENDING_SWITCHES /* it jumps through a register or a table */
} Ending;

/* A run of instructions with one way in. Runs may overlap, and each counts its own executions. One of no
 * bytes counts the active lanes or the repetitions of an instruction. */
typedef struct {
    RecordHead head;
    uint64_t count;
    int32_t jump; /* from its start to where its last instruction may branch */
    uint16_t bytes;
    uint8_t has_jump, ending;
    Weight weight;
} BlockRecord;

typedef enum {
    MISS_READ,
    MISS_WRITTEN,
    MISS_DIRTIED,  /* a line that had come in clean, and now has to go back */
    MISS_NEARLY,   /* a hit that half the cache would have missed */
    MISS_NARROWLY, /* a miss that twice the cache would have hit */
    MISS_KINDS
} MissKind;

typedef struct {
    uint64_t of[PROFILE_MOST_CACHES][MISS_KINDS];
} Misses;

typedef struct {
    RecordHead head;
    Misses misses;
} MissesRecord;

/* How often the first thread read a clock from there. It is written at a normal exit. */
typedef struct {
    RecordHead head;
    uint64_t reads;
} ClockRecord;

#endif
