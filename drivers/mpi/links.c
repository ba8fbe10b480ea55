/* One case for each round and size. Both nodes of a pair record the pair's time. */
#include "drivers/mpi/links.h"

#include <math.h>

#include "drivers/harness/sampler.h"
#include "drivers/mpi/pairing.h"

/* The part of the budget after which no second visit begins. */
#define LINK_SHARE 0.1

enum { SIZES = 2, SAMPLES_PER_VISIT = 3, MOST_VISITS = 3, TAG_SECONDS = 100 };

typedef struct {
    Group pair; /* the nodes' first ranks, of which this one sees only its partner */
    Exchange exchange;
} Round;

typedef struct {
    const Round *round;
    int bytes;
    bool is_verified;
} Meeting;

static double run_meeting(void *context, uint64_t iterations, Failure *failure)
{
    Meeting *meeting = context;
    const Round *round = meeting->round;
    if (round->pair.communicator == MPI_COMM_NULL)
        return 0;
    bool is_right = meeting->is_verified || exchange_delivers(&round->exchange, meeting->bytes);
    meeting->is_verified = true;
    double own = exchange_time(&round->exchange, meeting->bytes, iterations), other = 0;
    MPI_Sendrecv(&own, 1, MPI_DOUBLE, round->pair.right, TAG_SECONDS, &other, 1, MPI_DOUBLE, round->pair.left,
                 TAG_SECONDS, round->pair.communicator, MPI_STATUS_IGNORE);
    if (is_right)
        return fmax(0, fmax(own, other));
    fail(failure, STATUS_FAILED, "MPI delivered wrong data from rank %d in the test of links, at %d bytes",
         round->exchange.sender, meeting->bytes);
    return -1;
}

static void open_round(Round *round, const MpiPlan *plan, int position, Buffers *buffers)
{
    const Group *leaders = layout_group(plan->layout, GROUP_BETWEEN, 1);
    int partner = pairing_partner(plan->layout->nodes, plan->link_rounds, position, plan->layout->node);
    round->pair = (Group){.communicator = partner == NO_PARTNER ? MPI_COMM_NULL : leaders->communicator,
                          .rank = plan->layout->node > partner,
                          .size = 2,
                          .left = partner,
                          .right = partner};
    round->exchange = (Exchange){.form = FORM_PINGPONG, .group = &round->pair, .buffers = buffers};
    if (round->pair.communicator != MPI_COMM_NULL)
        exchange_open(&round->exchange);
}

static bool sample_rounds(const MpiPlan *plan, Buffers *buffers, Writer *writer, Failure *failure)
{
    const MpiSettings *settings = plan->settings;
    const int sizes[SIZES] = {LINK_SMALL_BYTES, (int)plan->link_bytes};
    Round rounds[MOST_LINK_ROUNDS];
    Meeting meetings[MOST_LINK_ROUNDS * SIZES];
    Case cases[MOST_LINK_ROUNDS * SIZES];
    size_t count = 0;
    for (int position = 0; position < plan->link_rounds; position++) {
        open_round(&rounds[position], plan, position, buffers);
        for (int size = 0; size < SIZES; size++, count++) {
            meetings[count] = (Meeting){.round = &rounds[position], .bytes = sizes[size]};
            cases[count] =
                (Case){.label = {.test = TEST_LINK, .device = DEVICE_MPI, .size = (uint64_t)sizes[size]},
                       .run = run_meeting,
                       .context = &meetings[count]};
            case_label_add(&cases[count].label, "round", position + 1);
        }
    }
    Schedule schedule = {.seconds = LINK_SHARE * settings->worker.seconds,
                         .sample_seconds = settings->sample_seconds,
                         .samples_per_visit = SAMPLES_PER_VISIT,
                         .least_visits = 1,
                         .most_visits = settings->visits && settings->visits < MOST_VISITS ? settings->visits
                                                                                           : MOST_VISITS,
                         .every_node = true};
    return sampler_run(cases, count, &schedule, plan->layout->team, writer, failure);
}

bool links_run(const MpiPlan *plan, Writer *writer, Failure *failure)
{
    if (plan->link_rounds == 0)
        return true;
    const Team *team = plan->layout->team;
    Buffers buffers = {0};
    bool has_memory =
        team->rank[TEAM_NODE] != 0 || buffers_open(&buffers, plan->link_bytes, false, team->rank[TEAM_WORLD]);
    bool ok = team_agree(team, has_memory || fail(failure, STATUS_FAILED, "out of memory"), failure) &&
              sample_rounds(plan, &buffers, writer, failure);
    buffers_close(&buffers);
    return ok;
}
