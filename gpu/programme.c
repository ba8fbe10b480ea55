/* Describes one device, and runs the parts on it. */
#include "gpu/programme.h"

#include <math.h>

#include "common/size.h"
#include "gpu/parts.h"
#include "gpu/pci.h"

#define STUDY_SHARE 0.48
/* The study makes up for the other parts' overruns, but keeps this much of its time. */
#define KEPT_BY_STUDY 0.5
/* More than our own context and the driver take. */
#define MOST_OWN_BYTES (3 * GIB / 2)

typedef struct {
    const char *name;
    bool (*measure)(Session *session);
    double share;
} Part;

/* The matrix products come late, because the heat that they make can lower the clock for a while. */
static const Part roofs_parts[] = {
    {"compute ceilings", measure_compute, 0.07},  {"working-set sweep", measure_sweep, 0.18},
    {"intensity sweep", measure_intensity, 0.05}, {"launch times", measure_launches, 0.01},
    {"transfers", measure_transfers, 0.14},       {"tensor cores", measure_tensor, 0.07},
};
static const Part study = {"memory study", measure_study, STUDY_SHARE};
enum { ROOFS_PARTS = sizeof roofs_parts / sizeof *roofs_parts };

Budget programme_budget(double seconds, int devices, int models)
{
    return (Budget){seconds * (1 - STUDY_SHARE) / devices, seconds * STUDY_SHARE / models};
}

static double seconds_of(const Part *part, Budget budget)
{
    return budget.roofs_seconds * part->share / (1 - STUDY_SHARE);
}

void programme_print(Budget budget, FILE *out)
{
    for (const Part *part = roofs_parts; part < roofs_parts + ROOFS_PARTS; part++)
        fprintf(out, "  %s: %.1f s per device\n", part->name, seconds_of(part, budget));
    fprintf(out, "  %s: %.1f s on one device of each model\n", study.name, budget.study_seconds);
}

static void begin_topology(const Session *session)
{
    record_begin(session->writer, "topology", NULL);
    record_text(session->writer, "device", session->name);
}

static void record_topology(const Session *session)
{
    const DeviceInfo *info = &session->info;
    const struct {
        const char *name;
        double value;
    } facts[] = {
        {"capability", info->capability},
        {"multiprocessors", info->multiprocessors},
        {"nominal_clock", info->clock_hz},
        {"fp64_ratio", info->fp64_ratio},
        {"shared.size", (double)info->shared_bytes},
        {FACT_L1_BOUND, info->knows_caches ? 0 : (double)info->l1_bytes},
        {"l2.size", info->knows_caches ? (double)info->cache_bytes : 0},
        {"dram.size", (double)info->memory_bytes},
        {"dram.clock", info->memory_clock_hz},
        {"dram.bus_bits", info->memory_bus_bits},
        {"link.limit", info->bypasses_pci ? 0 : pci_link_bandwidth(info->pci_folder)},
        {"driver_version", info->driver_version},
        {"runtime_version", info->runtime_version},
    };
    begin_topology(session);
    record_text(session->writer, "model", info->model);
    record_text(session->writer, "driver", info->driver);
    record_text(session->writer, "pci_address", info->pci_address[0] ? info->pci_address : NULL);
    record_text(session->writer, "uuid", info->uuid[0] ? info->uuid : NULL);
    for (size_t i = 0; i < sizeof facts / sizeof *facts; i++)
        if (facts[i].value > 0)
            record_number(session->writer, facts[i].name, facts[i].value);
    record_end(session->writer);
}

/* Memory tells only before the parts have run, since libraries keep some. It also shows the processes that
 * a container hides. */
static void record_tenants(const Session *session, bool is_fresh)
{
    Tenants tenants = session->operations->tenants(session->device);
    bool holds_memory = is_fresh && tenants.used_bytes > MOST_OWN_BYTES;
    if (tenants.other_processes == 0 && !holds_memory)
        return;
    begin_topology(session);
    if (tenants.other_processes > 0)
        record_number(session->writer, GPU_FACT_OTHER_PROCESSES, tenants.other_processes);
    if (holds_memory)
        record_number(session->writer, GPU_FACT_TAKEN_BYTES, (double)tenants.used_bytes);
    record_end(session->writer);
}

static bool run_part(Session *session, const Part *part, double deadline)
{
    session->deadline = deadline;
    if (part->measure(session))
        return true;
    Failure cause = *session->failure;
    if (cause.status != STATUS_UNAVAILABLE)
        return fail(session->failure, cause.status, "%s: %s", part->name, cause.message);
    record_note(session->writer, "On %s, skipped the %s: %s.", session->name, part->name, cause.message);
    return true;
}

/* Each part gets its share of what is left, so that one which is skipped or late does not move the end. */
static bool run_parts(Session *session, Budget budget, double spent_seconds)
{
    double planned = budget.roofs_seconds + budget.study_seconds;
    double end = session_now(session) + planned - spent_seconds;
    for (const Part *part = roofs_parts; part < roofs_parts + ROOFS_PARTS; part++) {
        double now = session_now(session), seconds = seconds_of(part, budget);
        if (!run_part(session, part, now + (end - now) * seconds / planned))
            return false;
        planned -= seconds;
    }
    return budget.study_seconds == 0 ||
           run_part(session, &study, fmax(end, session_now(session) + KEPT_BY_STUDY * budget.study_seconds));
}

static bool measure_open_device(Session *session, Budget budget, double spent_seconds, bool has_moved)
{
    record_topology(session);
    if (session->info.is_cpu)
        record_note(session->writer,
                    "%s is no GPU, but the host's CPU through %s; its transfers are copies in memory.",
                    session->name, session->info.driver);
    else if (!has_moved)
        record_note(session->writer,
                    "No allowed CPU is known to be next to %s, so its transfers may cross NUMA nodes.",
                    session->name);
    record_tenants(session, true);
    if (!run_parts(session, budget, spent_seconds))
        return false;
    record_tenants(session, false);
    return true;
}

/* Pages land on the node of the thread that first writes them, so the thread moves next to the device. */
bool programme_run(Session *session, int index, Budget budget)
{
    double started = team_seconds();
    cpu_set_t allowed, local;
    bool has_moved = sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
                     pci_local_cpus(session->info.pci_folder, &allowed, &local) &&
                     sched_setaffinity(0, sizeof local, &local) == 0;
    session->device = session->operations->open(index, session->failure);
    bool ok = session->device != NULL;
    if (ok) {
        ok = budget.roofs_seconds == 0 ||
             measure_open_device(session, budget, team_seconds() - started, has_moved);
        session->operations->close(session->device);
    }
    if (has_moved)
        sched_setaffinity(0, sizeof allowed, &allowed);
    return ok;
}
