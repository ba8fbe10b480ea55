/* Copies between host and device, timed as a program sees them: from the call until the data are there. */
#include <math.h>
#include <string.h>

#include "common/size.h"
#include "gpu/parts.h"

enum { SMALLEST = 64, GROWTH = 4, MOST_SIZES = 16, HOST_KINDS = 2 };
typedef enum { WAY_IN = 1, WAY_OUT = 2, WAY_BOTH = 3 } Way;

/* Each side has a source that holds the pattern, and a target. */
typedef struct {
    DeviceBuffer source, target;
} Side;

typedef struct {
    Session *session;
    const Side *host, *device;
    Way way;
    uint64_t bytes;
} Transfer;

static bool transfer_once(void *context)
{
    const Transfer *transfer = context;
    const Side *host = transfer->host, *device = transfer->device;
    Copy in = {start_of(&device->target), start_of(&host->source), transfer->bytes, COPY_TO_DEVICE, false};
    Copy out = {start_of(&host->target), start_of(&device->source), transfer->bytes, COPY_TO_HOST,
                transfer->way == WAY_BOTH};
    return (!(transfer->way & WAY_IN) || session_copy(transfer->session, in)) &&
           (!(transfer->way & WAY_OUT) || session_copy(transfer->session, out)) &&
           session_wait(transfer->session);
}

static double run(void *context, uint64_t iterations, Failure *failure)
{
    return session_time_on_host(((Transfer *)context)->session, transfer_once, context, iterations);
}

static bool has_arrived(const Transfer *transfer)
{
    return memcmp(transfer->host->target.host, transfer->host->source.host, transfer->bytes) == 0 ||
           session_wrong(transfer->session, "a copy between host and device");
}

/* Copies both ways into cleared targets, and then fetches what reached the device. */
static bool verify(Transfer *both)
{
    void *on_host = both->host->target.host;
    Place on_device = start_of(&both->device->target);
    memset(on_host, 0, both->bytes);
    if (!session_fill(both->session, on_device, both->bytes, 0, 0) || !transfer_once(both) ||
        !has_arrived(both))
        return false;
    memset(on_host, 0, both->bytes);
    return session_fetch(both->session, on_host, on_device, both->bytes) && has_arrived(both);
}

static bool open_side(Session *session, Side *side, MemoryKind kind, uint64_t bytes)
{
    if (!session_allocate(session, kind, bytes, &side->source) ||
        !session_allocate(session, kind, bytes, &side->target))
        return false;
    if (kind == MEMORY_DEVICE)
        return session_fill(session, start_of(&side->source), bytes, FINITE_MASK, FINITE_BITS);
    for (uint64_t i = 0; i < bytes / 4; i++)
        ((uint32_t *)side->source.host)[i] = pattern_word(i, FINITE_MASK, FINITE_BITS);
    return true;
}

static Case transfer_case(Transfer *transfer)
{
    static const char *const ways[] = {[WAY_IN] = "h2d", [WAY_OUT] = "d2h", [WAY_BOTH] = "duplex"};
    Case item = {.label = session_label(transfer->session, GPU_TEST_TRANSFER, ways[transfer->way]),
                 .run = run,
                 .context = transfer,
                 .stays_warm = transfer->bytes >= 16 * MIB};
    item.label.variant = transfer->host->source.kind == MEMORY_PINNED ? "pinned" : "pageable";
    item.label.size = transfer->bytes;
    item.label.bytes = (double)transfer->bytes * (transfer->way == WAY_BOTH ? 2 : 1);
    return item;
}

static bool sample_transfers(Session *session, const Side *hosts, const Side *device)
{
    Transfer transfers[HOST_KINDS * MOST_SIZES * WAY_BOTH];
    Case cases[HOST_KINDS * MOST_SIZES * WAY_BOTH];
    size_t count = 0;
    for (const Side *host = hosts; host < hosts + HOST_KINDS; host++)
        for (uint64_t bytes = SMALLEST; bytes <= device->source.bytes; bytes *= GROWTH) {
            for (Way way = WAY_IN; way <= WAY_BOTH; way++, count++) {
                transfers[count] = (Transfer){session, host, device, way, bytes};
                cases[count] = transfer_case(&transfers[count]);
            }
            if (!verify(&transfers[count - 1]))
                return false;
        }
    return session_sample(session, cases, count, 0.001);
}

bool measure_transfers(Session *session)
{
    uint64_t room = 0, largest = SMALLEST;
    if (!session_device_room(session, &room))
        return false;
    double most = fmin((double)room / 2, (double)session_host_room() / (2 * HOST_KINDS));
    most = fmin(most, (double)session->info.most_buffer_bytes);
    if (most < (double)MIB)
        return fail(session->failure, STATUS_UNAVAILABLE, "too little memory is free");
    while ((double)(largest * GROWTH) <= fmin(most, (double)session->settings->transfer_size))
        largest *= GROWTH;
    static const MemoryKind kinds[] = {MEMORY_PINNED, MEMORY_PAGEABLE, MEMORY_DEVICE};
    Side sides[HOST_KINDS + 1] = {0};
    bool ok = true;
    for (int i = 0; ok && i <= HOST_KINDS; i++)
        ok = open_side(session, &sides[i], kinds[i], largest);
    ok = ok && sample_transfers(session, sides, &sides[HOST_KINDS]);
    for (int i = 0; i <= HOST_KINDS; i++) {
        session_release(session, &sides[i].source);
        session_release(session, &sides[i].target);
    }
    return ok;
}
