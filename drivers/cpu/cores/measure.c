/* Joins the pairs and the false-sharing cases to the threads and the sampler. */
#include <stdlib.h>
#include <string.h>

#include "drivers/cpu/cores/lines.h"
#include "drivers/cpu/cores/suite.h"
#include "drivers/cpu/pool.h"

static const size_t strides[] = {ADJACENT_STRIDE, 32, 64, 128, 256, PADDED_STRIDE};
enum { SHARING_CASES = 2 * sizeof strides / sizeof *strides, PAGE_BYTES = 4096 };

/* The sampler's context for one case. */
typedef struct {
    Pool *pool;
    Crew *crew;
    char *memory;
    size_t stride; /* 0 for a pair */
    bool is_atomic;
    char shares[32];
    uint64_t iterations;
    double seconds;
} Trial;

typedef struct {
    const CoresPlan *plan;
    Writer *writer;
} Session;

static void pass(void *context, int seat, int member)
{
    Trial *trial = context;
    double seconds = lines_pass(trial->memory, member, trial->iterations);
    if (member == 0)
        trial->seconds = seconds;
}

static void update(void *context, int seat, int member)
{
    const Trial *trial = context;
    void *counter = trial->memory + (size_t)member * trial->stride;
    if (trial->is_atomic)
        lines_add_atomically(counter, trial->iterations);
    else
        lines_add_plainly(counter, trial->iterations);
}

static double run_trial(void *context, uint64_t iterations, Failure *failure)
{
    Trial *trial = context;
    trial->iterations = iterations;
    double seconds = pool_run(trial->pool, trial->crew, trial->stride ? update : pass, trial);
    return trial->stride ? seconds : trial->seconds;
}

static Conditions observe_trial(void *context)
{
    return pool_conditions(((const Trial *)context)->pool);
}

static bool share(hwloc_topology_t topology, hwloc_obj_t cpu, hwloc_obj_t other, SharedKind kind)
{
    static const hwloc_obj_type_t types[SHARED_KINDS] = {HWLOC_OBJ_CORE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L3CACHE,
                                                         HWLOC_OBJ_NUMANODE, HWLOC_OBJ_PACKAGE};
    /* Memory nodes hang beside the tree, from the nearest object that has any. */
    hwloc_obj_t object = cpu;
    while (object && (kind == SHARED_NUMA ? object->memory_arity == 0 : object->type != types[kind]))
        object = object->parent;
    return object && hwloc_obj_is_in_subtree(topology, other, object);
}

static void describe_pair(const CoresPlan *plan, Pair pair, Trial *trial, CaseLabel *label)
{
    const Node *node = plan->node;
    int seats[] = {plan->ring[pair.first], plan->ring[pair.second]};
    hwloc_obj_t from = node->seats.at[seats[0]].cpu, to = node->seats.at[seats[1]].cpu;
    trial->crew = crew_new(node, "", seats, 2);
    for (SharedKind kind = 0; kind < SHARED_KINDS; kind++) {
        size_t used = strlen(trial->shares);
        if (share(node->topology, from, to, kind))
            snprintf(trial->shares + used, sizeof trial->shares - used, "%s%s", used ? " " : "",
                     shared_kind_names[kind]);
    }
    *label = (CaseLabel){.test = TEST_CORE_TO_CORE,
                         .device = DEVICE_CPU,
                         .variant = trial->shares,
                         .threads = 2,
                         .operations = PASSES_PER_ITERATION};
    case_label_add(label, PARAMETER_FROM, from->os_index);
    case_label_add(label, PARAMETER_TO, to->os_index);
}

static void describe_sharing(const Node *node, int position, Trial *trial, CaseLabel *label)
{
    trial->crew =
        crew_new(node, "", NULL, node->seats.count < MOST_SHARERS ? node->seats.count : MOST_SHARERS);
    trial->stride = strides[position / 2];
    trial->is_atomic = position % 2;
    *label = (CaseLabel){.test = TEST_FALSE_SHARING,
                         .device = DEVICE_CPU,
                         .variant = trial->is_atomic ? VARIANT_ATOMIC_UPDATE : VARIANT_PLAIN_UPDATE,
                         .threads = trial->crew->count,
                         .operations = 1};
    case_label_add(label, PARAMETER_STRIDE, (double)trial->stride);
}

static bool sample_all(Pool *pool, void *context, Failure *failure)
{
    const Session *session = context;
    const CoresPlan *plan = session->plan;
    int count = SHARING_CASES + plan->pairs.count;
    Case *cases = calloc((size_t)count, sizeof *cases);
    Trial *trials = calloc((size_t)count, sizeof *trials);
    char *memory = aligned_alloc(PAGE_BYTES, 2 * (size_t)LINES_BYTES);
    if (!cases || !trials || !memory)
        abort();
    memset(memory, 0, 2 * (size_t)LINES_BYTES);
    for (int i = 0; i < count; i++) {
        trials[i] = (Trial){.pool = pool, .memory = i < SHARING_CASES ? memory : memory + LINES_BYTES};
        cases[i] = (Case){.run = run_trial, .observe = observe_trial, .context = &trials[i], .insists = true};
        if (i < SHARING_CASES)
            describe_sharing(plan->node, i, &trials[i], &cases[i].label);
        else
            describe_pair(plan, pairs_at(&plan->pairs, i - SHARING_CASES), &trials[i], &cases[i].label);
    }
    Schedule schedule = {.seconds = plan->seconds,
                         .sample_seconds = plan->settings->sample_seconds,
                         .samples_per_visit = CORES_SAMPLES_PER_VISIT,
                         .least_visits = CORES_LEAST_VISITS};
    bool ok = sampler_run(cases, (size_t)count, &schedule, plan->team, session->writer, failure);
    for (int i = 0; i < count; i++)
        free(trials[i].crew);
    free(memory);
    free(trials);
    free(cases);
    return ok;
}

bool cores_measure(const void *state, Writer *writer, Failure *failure)
{
    const CoresPlan *plan = state;
    const Node *node = plan->node;
    node_record(node, writer);
    if (node->seats.binding_note[0])
        record_note(writer, "On %s, %s.", plan->team->host, node->seats.binding_note);
    if (node->seats.count > plan->pairs.cpus)
        record_note(writer, "The cores suite paired %d of the %d CPUs.", plan->pairs.cpus, node->seats.count);
    return pool_with(node, plan->team, sample_all, &(Session){plan, writer}, failure);
}
