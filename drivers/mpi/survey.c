/* Visits each sweep once, adds sizes where curves bend, the main ones first, and spends the rest of the time
 * on all cases in turn. Every decision rests on times that all ranks agreed on. */
#include "drivers/mpi/survey.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "drivers/mpi/links.h"
#include "drivers/mpi/probe.h"
#include "drivers/mpi/sizes.h"

/* The parts of the budget by which the main curves' refining stops, no further sweep is begun, the first
 * sizes of the others have been sampled well enough to refine on, and all refining stops. */
#define ESSENTIAL_SHARE 0.45
#define OPENING_SHARE 0.75
#define SETTLING_SHARE 0.25
#define REFINING_SHARE 0.65

/* Predictions are read off the ping-pong, size by size. */
#define PINGPONG_EMPHASIS 6

enum {
    SAMPLES_PER_VISIT = 3,
    SIZES_PER_ROUND = 3,
    /* A single disturbed visit would look like a step and draw more sizes to it. */
    VISITS_BEFORE_REFINING = 2,
    MOST_SWEEP_CASES = MOST_FIRST_SIZES + MOST_EXTRA_SIZES
};
_Static_assert(MOST_SWEEP_CASES >= COLLECTIVES * 32, "the collectives' cases must fit in one sweep's room");

typedef struct {
    const MpiPlan *plan;
    const Team *team;
    Writer *writer;
    Failure *failure;
    double started;
    Buffers warm, cold;
    double filling_seconds; /* the longest that a rank took to fill its warm buffers */
    double longest_sweep;   /* the seconds that opening one took */
    bool has_cold;
    Exchange exchanges[MOST_SWEEPS]; /* by sweep */
    int added[MOST_SWEEPS];
    Case *cases;
    Probe *probes; /* by case */
    size_t count;
} Survey;

/* Until `share` of the budget is gone; negative after that. */
static double seconds_left(const Survey *survey, double share)
{
    return share * survey->plan->settings->worker.seconds -
           team_maximum(survey->team, TEAM_WORLD, team_seconds() - survey->started);
}

/* Samples the cases from `first` on, each at least once. `most_visits` of 0 sets no limit. */
static bool sample(Survey *survey, size_t first, double seconds, int most_visits)
{
    const MpiSettings *settings = survey->plan->settings;
    bool is_limited = settings->visits && (!most_visits || settings->visits < most_visits);
    Schedule schedule = {.seconds = seconds,
                         .sample_seconds = settings->sample_seconds,
                         .samples_per_visit = SAMPLES_PER_VISIT,
                         .least_visits = 1,
                         .most_visits = is_limited ? settings->visits : most_visits};
    return sampler_run(survey->cases + first, survey->count - first, &schedule, survey->team, survey->writer,
                       survey->failure);
}

static bool sample_all_until(Survey *survey, double share)
{
    double seconds = seconds_left(survey, share);
    return seconds <= 0 || sample(survey, 0, seconds, 0);
}

static void add_case(Survey *survey, Probe probe)
{
    survey->probes[survey->count] = probe;
    survey->cases[survey->count] = probe_case(&survey->probes[survey->count]);
    if (probe.exchange && probe.exchange->form == FORM_PINGPONG)
        survey->cases[survey->count].emphasis = PINGPONG_EMPHASIS;
    survey->count++;
}

static void add_sizes(Survey *survey, int position, const uint64_t *sizes, int count)
{
    const Exchange *exchange = &survey->exchanges[position];
    for (int i = 0; i < count; i++)
        add_case(survey, (Probe){.sweep = &survey->plan->sweeps[position],
                                 .group = exchange->group,
                                 .exchange = exchange,
                                 .bytes = sizes[i]});
}

static void add_collectives(Survey *survey, const Sweep *sweep)
{
    int ranks = survey->team->size[TEAM_WORLD];
    for (int count = 2; count <= ranks; count = next_rank_count(count, ranks))
        for (const Collective *collective = collectives; collective < collectives + COLLECTIVES; collective++)
            add_case(survey, (Probe){.sweep = sweep,
                                     .group = layout_group(survey->plan->layout, GROUP_SPREAD, count),
                                     .collective = collective,
                                     .bytes = collective->bytes});
}

static const Group *group_of(const Sweep *sweep, Layout *layout)
{
    if (sweep->form == FORM_PINGPONG)
        return layout_group(layout, sweep->is_between ? GROUP_SPREAD : GROUP_WITHIN, 2);
    return layout_group(layout, sweep->is_between ? GROUP_BETWEEN : GROUP_WITHIN, sweep->ranks);
}

/* A rank gets its memory when it first takes part. */
static bool add_exchange(Survey *survey, int position)
{
    const MpiPlan *plan = survey->plan;
    const Sweep *sweep = &plan->sweeps[position];
    Exchange *exchange = &survey->exchanges[position];
    *exchange = (Exchange){.form = sweep->form,
                           .group = group_of(sweep, plan->layout),
                           .buffers = sweep->is_cold ? &survey->cold : &survey->warm};
    bool sits_out = exchange->group->communicator == MPI_COMM_NULL;
    double began = team_seconds();
    bool has_memory =
        sits_out || exchange->buffers->send ||
        buffers_open(exchange->buffers, sweep->is_cold ? plan->cold_bytes : plan->settings->largest,
                     sweep->is_cold, survey->team->rank[TEAM_WORLD]);
    double filling = team_maximum(survey->team, TEAM_WORLD, team_seconds() - began);
    if (sweep->is_cold)
        survey->has_cold = true;
    else
        survey->filling_seconds = fmax(survey->filling_seconds, filling);
    if (!team_agree(survey->team, has_memory || fail(survey->failure, STATUS_FAILED, "out of memory"),
                    survey->failure))
        return false;
    uint64_t sizes[MOST_FIRST_SIZES];
    if (team_maximum(survey->team, TEAM_WORLD, !sits_out && !exchange_open(exchange)) > 0)
        record_note(survey->writer,
                    "The %s-node ring was not measured with MPI_Put: MPI cannot create a window there.",
                    sweep->is_between ? SCOPE_BETWEEN : SCOPE_WITHIN);
    else
        add_sizes(survey, position, sizes, sizes_first(plan->settings->largest, sizes));
    return true;
}

static bool open_sweep(Survey *survey, int position)
{
    const Sweep *sweep = &survey->plan->sweeps[position];
    size_t first = survey->count;
    if (sweep->is_collectives)
        add_collectives(survey, sweep);
    else if (sweep->is_cold && !survey->plan->cold_bytes)
        record_note(survey->writer,
                    "Cache-cold rings were not measured: their buffers do not fit in memory.");
    else if (!add_exchange(survey, position))
        return false;
    return sample(survey, first, 0, 1);
}

static void refine_sweep(Survey *survey, int position)
{
    TimedSize timed[MOST_SWEEP_CASES];
    uint64_t sizes[SIZES_PER_ROUND];
    int count = 0, allowed = survey->plan->settings->extra_sizes - survey->added[position];
    for (size_t i = 0; i < survey->count; i++)
        if (survey->probes[i].exchange == &survey->exchanges[position])
            timed[count++] = (TimedSize){survey->probes[i].bytes, survey->cases[i].best_seconds};
    int picked = sizes_refine(timed, count, allowed < SIZES_PER_ROUND ? allowed : SIZES_PER_ROUND, sizes);
    add_sizes(survey, position, sizes, picked);
    survey->added[position] += picked;
}

static bool refine(Survey *survey, double share)
{
    for (size_t before = 0; before < survey->count;) {
        before = survey->count;
        for (int position = 0; position < survey->plan->sweep_count; position++) {
            double seconds = seconds_left(survey, share);
            size_t first = survey->count;
            if (seconds <= 0)
                return true;
            refine_sweep(survey, position);
            if (!sample(survey, first, seconds, VISITS_BEFORE_REFINING))
                return false;
        }
    }
    return true;
}

/* Cold buffers can be many times the warm ones, and a virtual machine is slow to hand out new pages. */
static double seconds_to_fill(const Survey *survey, const Sweep *sweep)
{
    const MpiPlan *plan = survey->plan;
    return sweep->is_cold && !survey->has_cold
               ? survey->filling_seconds * (double)plan->cold_bytes / (double)plan->settings->largest
               : 0;
}

/* A sweep is measured whole or not at all, because a curve that stops short would give a cache's bandwidth.
 */
static bool open_sweeps(Survey *survey, bool essential)
{
    const MpiPlan *plan = survey->plan;
    double left = seconds_left(survey, OPENING_SHARE);
    for (int position = 0; position < plan->sweep_count; position++) {
        const Sweep *sweep = &plan->sweeps[position];
        if (sweep->is_essential != essential)
            continue;
        if (!essential && left < survey->longest_sweep + seconds_to_fill(survey, sweep)) {
            record_note(survey->writer,
                        "The MPI suite had no time for its last %d of %d tests, from the %s on; give it more "
                        "seconds.",
                        plan->sweep_count - position, plan->sweep_count, sweep_name(sweep).text);
            break;
        }
        if (!open_sweep(survey, position))
            return false;
        double before = left;
        left = seconds_left(survey, OPENING_SHARE);
        /* Filling the cold buffers happens once, and says nothing about the next sweep. */
        if (!sweep->is_cold)
            survey->longest_sweep = fmax(survey->longest_sweep, before - left);
    }
    return true;
}

static void record_layout(const Layout *layout, Writer *writer)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    MPI_Get_library_version(library, &length);
    library[strcspn(library, ",\n")] = '\0';
    for (char *tab = library; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    record_begin(writer, "topology", NULL);
    record_text(writer, "device", DEVICE_MPI);
    record_text(writer, "library", library);
    record_number(writer, "ranks", layout->team->size[TEAM_WORLD]);
    record_number(writer, "nodes", layout->nodes);
    record_end(writer);
    if (layout->crowded_nodes)
        record_note(writer,
                    "On %d of %d nodes the MPI ranks outnumber the CPUs that they may use, so message times "
                    "are too long; check the rank count and the launcher's binding.",
                    layout->crowded_nodes, layout->nodes);
    if (layout->fewest_ranks < layout->most_ranks)
        record_note(writer, "The nodes hold from %d to %d MPI ranks, so rings between nodes use %d of each.",
                    layout->fewest_ranks, layout->most_ranks, layout->fewest_ranks);
}

bool survey_run(const MpiPlan *plan, double started, Writer *writer, Failure *failure)
{
    record_layout(plan->layout, writer);
    if (!links_run(plan, writer, failure))
        return false;
    if (plan->sweep_count == 0)
        return true;
    size_t room = (size_t)plan->sweep_count * MOST_SWEEP_CASES;
    Survey survey = {.plan = plan,
                     .team = plan->layout->team,
                     .writer = writer,
                     .failure = failure,
                     .started = started,
                     .cases = calloc(room, sizeof(Case)),
                     .probes = calloc(room, sizeof(Probe))};
    if (!survey.cases || !survey.probes)
        abort();
    bool ok = open_sweeps(&survey, true) &&
              sample(&survey, 0, seconds_left(&survey, ESSENTIAL_SHARE), VISITS_BEFORE_REFINING) &&
              refine(&survey, ESSENTIAL_SHARE) && open_sweeps(&survey, false) &&
              sample_all_until(&survey, SETTLING_SHARE) && refine(&survey, REFINING_SHARE) &&
              sample_all_until(&survey, 1);
    for (int position = 0; position < plan->sweep_count; position++)
        exchange_close(&survey.exchanges[position]);
    buffers_close(&survey.warm);
    buffers_close(&survey.cold);
    free(survey.cases);
    free(survey.probes);
    return ok;
}
