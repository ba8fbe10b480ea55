/* Grows the file in chunks. It holds no descriptor, which the program might close or count on. */
#include "probes/profile/records.h"

#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/copies.h"

/* A multiple of every page size. */
enum { CHUNK_BYTES = 1 << 16, MOST_CHUNKS_AT_ONCE = 16 };

ProfileHeader *records_header;

static struct {
    char path[PATH_MAX];
    pid_t owner;
    size_t bytes;
    char *next, *end;
    bool is_full;
} file;

/* A store into a hole on a full disk would kill the program, as would a write past its limit on file size. */
static bool write_zeros(long descriptor, size_t bytes)
{
    static char zeros[CHUNK_BYTES];
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || file.bytes + bytes > limit.rlim_cur)
        return false;
    for (size_t done = 0; done < bytes; done += sizeof zeros)
        if (syscall(SYS_pwrite64, descriptor, zeros, sizeof zeros, file.bytes + done) != sizeof zeros)
            return false;
    return true;
}

static bool grow(int flags)
{
    size_t chunks = 1 + file.bytes / CHUNK_BYTES / 4;
    size_t bytes = (chunks < MOST_CHUNKS_AT_ONCE ? chunks : MOST_CHUNKS_AT_ONCE) * CHUNK_BYTES;
    long descriptor = syscall(SYS_openat, AT_FDCWD, file.path, O_RDWR | O_CLOEXEC | flags, 0666), memory = -1;
    if (descriptor < 0)
        return false;
    if (write_zeros(descriptor, bytes))
        memory = syscall(SYS_mmap, 0L, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, file.bytes);
    syscall(SYS_close, descriptor);
    if (memory == -1)
        return false;
    file.next = (char *)memory;
    file.end = file.next + bytes;
    file.bytes += bytes;
    return true;
}

bool records_open(const char *folder)
{
    ProfileHeader header = {.format = PROFILE_RECORDS_NAME,
                            .version = PROFILE_RECORDS_VERSION,
                            .rank = (int32_t)this_copy().rank};
    if (records_header) {
        memcpy(header.cache_bytes, records_header->cache_bytes, sizeof header.cache_bytes);
        memcpy(header.events, records_header->events, sizeof header.events);
    }
    records_header = NULL;
    gethostname(header.host, sizeof header.host - 1);
    memset(&file, 0, sizeof file);
    file.owner = getpid();
    /* The time tells apart the programs that one process runs in turn. */
    int length = snprintf(file.path, sizeof file.path, "%s/%s,%d,%" PRIu64, folder, header.host, file.owner,
                          system_nanoseconds(CLOCK_MONOTONIC));
    if (length >= (int)sizeof file.path || !grow(O_CREAT | O_EXCL))
        return false;
    records_header = memcpy(file.next, &header, sizeof header);
    file.next += sizeof header;
    return true;
}

bool records_are_own(void)
{
    return records_header && file.owner == getpid();
}

uint64_t records_bytes(void)
{
    return file.bytes;
}

void *records_add(RecordKind kind, size_t bytes, uint32_t module, uint64_t offset)
{
    bytes = (bytes + 7) / 8 * 8;
    if (!file.is_full && bytes > (size_t)(file.end - file.next))
        file.is_full = !grow(0);
    if (file.is_full) {
        records_problem("the records could not grow, as on a full disk; times and counts are missing");
        return NULL;
    }
    RecordHead *head = (RecordHead *)file.next;
    *head = (RecordHead){(uint16_t)kind, (uint16_t)bytes, module, offset};
    file.next += bytes;
    return head;
}

void records_add_cpu(unsigned cpu)
{
    uint64_t *word = &records_header->cpus[cpu / 64 % PROFILE_CPU_WORDS], bit = 1ULL << cpu % 64;
    if (!(*word & bit))
        __atomic_fetch_or(word, bit, __ATOMIC_RELAXED);
}

void records_problem(const char *text)
{
    if (!records_header->problem[0])
        memcpy(records_header->problem, text, strnlen(text, sizeof records_header->problem - 1));
}
