/* Runs the parts on each device in turn, and shares the time among them. */
#include "gpu/suite.h"

#include <math.h>

#include "common/size.h"
#include "gpu/parts.h"
#include "gpu/pci.h"

/* The matrix products come late, because the heat that they make can lower the clock for a while. */
static const struct {
    const char *name;
    bool (*measure)(Session *session);
    double share;
} parts[] = {
    {"compute ceilings", measure_compute, 0.07},  {"working-set sweep", measure_sweep, 0.18},
    {"intensity sweep", measure_intensity, 0.05}, {"launch times", measure_launches, 0.01},
    {"transfers", measure_transfers, 0.14},       {"tensor cores", measure_tensor, 0.07},
    {"memory study", measure_study, 0.48},
};
enum { PARTS = sizeof parts / sizeof *parts };

bool gpu_suite_find_devices(GpuSuite *suite, Failure *failure)
{
    int wanted = suite->settings->device;
    if (!suite->operations->count(&suite->count, failure))
        return false;
    if (suite->count == 0)
        return fail(failure, STATUS_UNAVAILABLE, "no CUDA device is visible");
    if (wanted >= suite->count)
        return fail(failure, STATUS_BAD_INPUT, "there is no device %d; the last one is %d", wanted,
                    suite->count - 1);
    suite->first = wanted == EVERY_DEVICE ? 0 : wanted;
    suite->count = wanted == EVERY_DEVICE ? suite->count : 1;
    return true;
}

bool gpu_suite_print(const GpuSuite *suite, FILE *out, Failure *failure)
{
    const GpuSettings *settings = suite->settings;
    for (int index = suite->first; index < suite->first + suite->count; index++) {
        DeviceInfo info;
        if (!suite->operations->describe(index, &info, failure))
            return false;
        fprintf(out, "  gpu%d: %s, compute capability %d.%d, %d multiprocessors, L2 %s, memory %s\n", index,
                info.model, info.major, info.minor, info.multiprocessors,
                size_text((double)info.l2_bytes).text, size_text((double)info.memory_bytes).text);
    }
    for (int i = 0; i < PARTS; i++)
        fprintf(out, "  %s: %.1f s per device\n", parts[i].name,
                parts[i].share * settings->worker.seconds / suite->count);
    fprintf(out, "  memory: at most half of what is free; up to %s for the roofs, and %s managed\n",
            size_text((double)settings->memory).text, size_text((double)settings->study_size).text);
    fprintf(out, "  estimated time: %.0f s\n", ceil(settings->worker.seconds));
    return true;
}

static void record_topology(const Session *session)
{
    const DeviceInfo *info = &session->info;
    const struct {
        const char *name;
        double value;
    } facts[] = {
        {"capability", info->major * 10 + info->minor},
        {"multiprocessors", info->multiprocessors},
        {"nominal_clock", info->clock_hz},
        {"fp64_ratio", info->fp64_ratio},
        {"shared.size", (double)info->shared_bytes},
        {"l2.size", (double)info->l2_bytes},
        {"dram.size", (double)info->memory_bytes},
        {"dram.clock", info->memory_clock_hz},
        {"dram.bus_bits", info->memory_bus_bits},
        {"link.limit", info->bypasses_pci ? 0 : pci_link_bandwidth(info->pci_folder)},
        {"driver_version", info->driver_version},
        {"runtime_version", info->runtime_version},
    };
    record_begin(session->writer, "topology", NULL);
    record_text(session->writer, "device", session->name);
    record_text(session->writer, "model", info->model);
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        if (facts[i].value > 0)
            record_number(session->writer, facts[i].name, facts[i].value);
    record_end(session->writer);
}

/* Each part gets its share of what is left, so that one which is skipped or late does not move the end. */
static bool run_parts(Session *session, double seconds)
{
    double end = session_now(session) + seconds, shares_left = 1;
    for (int i = 0; i < PARTS; i++) {
        double now = session_now(session);
        session->deadline = now + (end - now) * parts[i].share / shares_left;
        shares_left -= parts[i].share;
        if (parts[i].measure(session))
            continue;
        if (session->failure->status != STATUS_UNAVAILABLE) {
            Failure cause = *session->failure;
            return fail(session->failure, cause.status, "%s, %s: %s", session->name, parts[i].name,
                        cause.message);
        }
        record_note(session->writer, "On %s, skipped the %s: %s.", session->name, parts[i].name,
                    session->failure->message);
    }
    return true;
}

/* Pages land on the node of the thread that first writes them, so the thread moves next to the device. */
static bool run_device(Session *session, int index, double seconds)
{
    double started = team_seconds();
    cpu_set_t allowed, local;
    if (!session->operations->describe(index, &session->info, session->failure))
        return false;
    bool has_moved = sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
                     pci_local_cpus(session->info.pci_folder, &allowed, &local) &&
                     sched_setaffinity(0, sizeof local, &local) == 0;
    session->device = session->operations->open(index, session->failure);
    bool ok = session->device != NULL;
    if (ok) {
        record_topology(session);
        if (!has_moved)
            record_note(session->writer,
                        "No allowed CPU is known to be next to %s, so its transfers may cross NUMA nodes.",
                        session->name);
        ok = run_parts(session, seconds - (team_seconds() - started));
        session->operations->close(session->device);
    }
    if (has_moved)
        sched_setaffinity(0, sizeof allowed, &allowed);
    return ok;
}

bool gpu_suite_run(const GpuSuite *suite, const Team *team, Writer *writer, Failure *failure)
{
    Failure cause = {.status = STATUS_DONE};
    for (int index = suite->first; index < suite->first + suite->count; index++) {
        Session session = {.operations = suite->operations,
                           .settings = suite->settings,
                           .team = team,
                           .writer = writer,
                           .failure = &cause};
        snprintf(session.name, sizeof session.name, "gpu%d", index);
        if (run_device(&session, index, suite->settings->worker.seconds / suite->count))
            continue;
        if (cause.status != STATUS_UNAVAILABLE)
            return fail(failure, cause.status, "%s", cause.message);
        record_note(writer, "%s was skipped: %s.", session.name, cause.message);
    }
    return writer->cases > 0 || fail(failure, STATUS_UNAVAILABLE, "%s", cause.message);
}
