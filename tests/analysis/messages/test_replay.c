/* Small traces whose matching, efficiencies and replayed times can be worked out by hand. */
#include <glib/gstdio.h>
#include <string.h>

#include "analysis/messages/efficiency.h"
#include "analysis/messages/prediction.h"
#include "formats/trace/trace_file.h"
#include "model/parameter.h"
#include "suites/suites.h"
#include "tests/analysis/messages/events_writer.h"
#include "tests/support/unit.h"

enum { MOST = 4, LARGE = 1000000 };

#define EXACT 1e-9

typedef struct {
    char *folder;
    int ranks;
    FILE *files[MOST];
} Recording;

static Recording record(int ranks)
{
    Recording recording = {g_dir_make_tmp("rafter-replay-XXXXXX", NULL), ranks, {NULL}};
    for (int rank = 0; rank < ranks; rank++)
        recording.files[rank] = write_start(recording.folder, rank, ranks, 0);
    return recording;
}

static Trace *read_back(Recording recording, const double *ends)
{
    g_autofree char *folder = recording.folder, *events = g_build_filename(folder, TRACE_EVENTS_FOLDER, NULL);
    for (int rank = 0; rank < recording.ranks; rank++)
        write_end(recording.files[rank], ends[rank]);
    Trace *trace = trace_file_read(folder, NULL, NULL);
    for (int rank = 0; rank < recording.ranks; rank++) {
        g_autofree char *path = g_strdup_printf("%s/%d" TRACE_EVENTS_SUFFIX, events, rank);
        g_unlink(path);
    }
    g_rmdir(events);
    g_rmdir(folder);
    assert_non_null(trace);
    return trace;
}

/* A message with one blocking call or, with a request, its post. */
static void message(FILE *file, Name name, double enter, double leave, int peer, uint64_t bytes,
                    uint32_t request)
{
    write_call(file, name, enter, leave, 1);
    write_message(file,
                  name == NAME_SEND || name == NAME_ISEND ? TRACE_SEND
                  : name == NAME_PROBE                    ? TRACE_PROBE
                                                          : TRACE_RECEIVE,
                  peer, 0, bytes, request);
}

static void collective(FILE *file, Name name, double enter, double leave, uint32_t communicator, int root)
{
    write_call(file, name, enter, leave, 1);
    write_collective(file,
                     name == NAME_BCAST    ? TRACE_BROADCAST
                     : name == NAME_REDUCE ? TRACE_REDUCE
                                           : TRACE_ALLREDUCE,
                     communicator, root, 0);
}

static double ideal(const Trace *trace)
{
    return replay(trace, (ReplayRules){.eager_limit = USUAL_EAGER_LIMIT}).seconds;
}

static void assign(Machine *machine, const char *key, const char *value, Source source)
{
    assert_true(parameter_assign(machine, key_of("%s", key), value, source, NULL));
}

/* Between nodes a message takes 0.1 s, and a large one 1 s more. Within a node it is free. */
static Machine *slow_machine(void)
{
    Machine *machine = machine_new("slow", suites_vocabulary);
    assign(machine, "mpi.inter.latency", "0.1", SOURCE_MEASURED);
    assign(machine, "mpi.inter.bandwidth", "1e6", SOURCE_MEASURED);
    assign(machine, "mpi.intra.latency", "0", SOURCE_MEASURED);
    assign(machine, "mpi.intra.bandwidth", "inf", SOURCE_MEASURED);
    return machine;
}

static double predicted_on(const Machine *machine, const Trace *trace, int ranks_per_node,
                           bool has_contention)
{
    g_autoptr(Prediction) prediction = prediction_new(
        trace, machine, (PredictionChoice){ranks_per_node, USUAL_EAGER_LIMIT, has_contention}, NULL);
    assert_non_null(prediction);
    return prediction->seconds;
}

static double predicted(const Trace *trace, int ranks_per_node)
{
    g_autoptr(Machine) machine = slow_machine();
    return predicted_on(machine, trace, ranks_per_node, true);
}

/* The sender computes for 1 s before and 5 s after; the receiver comes at 3 s. */
static Trace *late_receiver(uint64_t bytes)
{
    Recording recording = record(2);
    message(recording.files[0], NAME_SEND, 1, 4, 1, bytes, 0);
    message(recording.files[1], NAME_RECV, 3, 4, 0, bytes, 0);
    return read_back(recording, (double[MOST]){9, 4});
}

static void only_a_large_send_waits_for_its_receiver(void **state)
{
    g_autoptr(Trace) small = late_receiver(USUAL_EAGER_LIMIT - 1), limit = late_receiver(USUAL_EAGER_LIMIT),
                     large = late_receiver(LARGE);
    assert_near(ideal(small), 6, EXACT);
    assert_near(ideal(limit), 8, EXACT);
    assert_near(predicted(small, 1), 6, EXACT);
    assert_near(predicted(large, 1), 3 + 1.1 + 5, EXACT);
    assert_near(predicted(large, 2), 8, EXACT);
}

static void a_pipeline_is_serialised(void **state)
{
    Recording recording = record(2);
    message(recording.files[0], NAME_SEND, 2, 2, 1, 0, 0);
    message(recording.files[1], NAME_RECV, 0, 3, 0, 0, 0);
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){2, 5});
    g_autoptr(Breakdown) breakdown = breakdown_of(trace);
    Efficiency efficiency = efficiency_of(trace, breakdown, trace->notes);
    assert_near(efficiency.factors[FACTOR_LOAD_BALANCE], 1, EXACT);
    assert_near(efficiency.factors[FACTOR_SERIALISATION], 0.5, EXACT);
    assert_near(efficiency.factors[FACTOR_TRANSFER], 0.8, EXACT);
    assert_near(efficiency.factors[FACTOR_PARALLEL], 0.4, EXACT);
    assert_near(predicted(trace, 1), 4.1, EXACT);
}

/* The second receive is waited for first, and a cancelled one lies before both. */
static void wildcards_match_in_the_order_of_posting(void **state)
{
    Recording recording = record(2);
    FILE *receiver = recording.files[1];
    message(recording.files[0], NAME_SEND, 1, 1, 1, 8, 0);
    message(recording.files[0], NAME_SEND, 5, 5, 1, 8, 0);
    message(receiver, NAME_IRECV, 0, 0, 0, 8, 1);
    message(receiver, NAME_IRECV, 0, 0, TRACE_ANY, 8, 2);
    message(receiver, NAME_IRECV, 0, 0, TRACE_ANY, 8, 3);
    write_call(receiver, NAME_WAITALL, 0, 6, 2);
    write_completion(receiver, TRACE_CANCELLED, 0, 0, 0, 1);
    write_completion(receiver, TRACE_RECEIVED, 0, 0, 8, 3);
    write_call(receiver, NAME_WAITALL, 8, 8, 1);
    write_completion(receiver, TRACE_RECEIVED, 0, 0, 8, 2);
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){5, 8});
    assert_int_equal(trace->unmatched, 0);
    assert_near(ideal(trace), 7, EXACT);
}

static void a_probe_waits_and_leaves_the_message(void **state)
{
    Recording recording = record(2);
    message(recording.files[0], NAME_SEND, 3, 3, 1, 8, 0);
    message(recording.files[1], NAME_PROBE, 0, 4, 0, 8, 0);
    message(recording.files[1], NAME_RECV, 6, 6, 0, 8, 0);
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){3, 6});
    assert_int_equal(trace->unmatched, 0);
    assert_near(ideal(trace), 5, EXACT);
}

static void large_sends_that_were_buffered_do_not_deadlock(void **state)
{
    Recording recording = record(2);
    for (int rank = 0; rank < 2; rank++) {
        message(recording.files[rank], NAME_SEND, 1, 1.5 + rank, 1 - rank, LARGE, 0);
        message(recording.files[rank], NAME_RECV, 1.5 + rank, 3, 1 - rank, LARGE, 0);
    }
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){4, 4});
    Replayed replayed = replay(trace, (ReplayRules){.eager_limit = USUAL_EAGER_LIMIT});
    assert_near(replayed.seconds, 2, EXACT);
    assert_int_equal(replayed.released, 1);
}

/* The files number the two communicators alike, and only their identities differ. */
static void sub_communicators_wait_for_their_own_members(void **state)
{
    Recording recording = record(4);
    for (int rank = 0; rank < 4; rank++) {
        write_communicator(recording.files[rank], 1, 100 + (uint64_t)rank / 2);
        collective(recording.files[rank], NAME_ALLREDUCE, (double[]){1, 2, 7, 8}[rank], rank < 2 ? 3 : 9, 1,
                   TRACE_ANY);
    }
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){10, 10, 9, 9});
    assert_near(ideal(trace), 9, EXACT);
    assert_near(predicted(trace, 1), 9.1, EXACT);
    assert_near(predicted(trace, 2), 9, EXACT);
}

static void making_a_communicator_waits_only_on_a_real_network(void **state)
{
    Recording recording = record(2);
    for (int rank = 0; rank < 2; rank++) {
        write_call(recording.files[rank], NAME_ALLREDUCE, rank ? 3 : 1, 4, 1);
        write_collective(recording.files[rank], TRACE_CREATE, 0, TRACE_ANY, 0);
    }
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){9, 4});
    assert_near(ideal(trace), 6, EXACT);
    assert_near(predicted(trace, 2), 8, EXACT);
}

/* One rank enters at 1 s and computes for 5 s more, and the others enter at 3 s. */
static Trace *early_rank(Name name, int root)
{
    Recording recording = record(4);
    for (int rank = 0; rank < 4; rank++)
        collective(recording.files[rank], name, rank ? 3 : 1, 4, 0, root);
    return read_back(recording, (double[MOST]){9, 4, 4, 4});
}

static void those_who_only_give_do_not_wait(void **state)
{
    g_autoptr(Trace) gives = early_rank(NAME_BCAST, 0), takes = early_rank(NAME_BCAST, 1),
                     adds = early_rank(NAME_REDUCE, 1), sums = early_rank(NAME_REDUCE, 0);
    assert_near(ideal(gives), 8, EXACT);
    assert_near(predicted(gives, 1), 6, EXACT);
    assert_near(predicted(takes, 1), 8.2, EXACT);
    assert_near(predicted(adds, 1), 6, EXACT);
    assert_near(predicted(sums, 1), 8.2, EXACT);
    assert_near(predicted(sums, 2), 8.1, EXACT);
}

static void a_measured_collective_corrects_the_rounds(void **state)
{
    g_autoptr(Trace) trace = early_rank(NAME_ALLREDUCE, TRACE_ANY);
    g_autoptr(Machine) machine = slow_machine();
    facts_set_number(machine->hardware, "mpi.ranks", 2);
    facts_set_number(machine->hardware, "mpi.nodes", 2);
    assign(machine, "mpi.allreduce.time", "0.3", SOURCE_MEASURED);
    assert_near(predicted_on(machine, trace, 1, true), 8.6, 1e-4);
}

/* Ranks 0 and 1 exchange a large message with ranks 2 and 3. */
static Trace *two_exchanges(void)
{
    Recording recording = record(4);
    for (int rank = 0; rank < 4; rank++) {
        write_call(recording.files[rank], NAME_SENDRECV, 1, 2, 2);
        write_message(recording.files[rank], TRACE_SEND, rank ^ 2, 0, LARGE, 0);
        write_message(recording.files[rank], TRACE_RECEIVE, rank ^ 2, 0, LARGE, 0);
    }
    return read_back(recording, (double[MOST]){2, 2, 2, 2});
}

static void the_ranks_of_a_node_share_its_link(void **state)
{
    g_autoptr(Trace) trace = two_exchanges();
    g_autoptr(Machine) machine = slow_machine();
    assert_near(predicted(trace, 1), 2.1, EXACT);
    assert_near(predicted(trace, 2), 3.1, EXACT);
    assert_near(predicted_on(machine, trace, 2, false), 2.1, EXACT);
}

static void add_ring(Machine *machine, const char *qualifiers, int ranks, double latency, double bandwidth)
{
    machine_add(machine, key_of("mpi.inter.ring.latency%s", qualifiers),
                (Figure){.value = latency, .ranks = ranks});
    machine_add(machine, key_of("mpi.inter.ring.bandwidth%s", qualifiers),
                (Figure){.value = bandwidth, .ranks = ranks});
}

static void an_exchange_takes_the_time_of_the_ring(void **state)
{
    g_autoptr(Trace) trace = two_exchanges(), one_way = late_receiver(LARGE);
    g_autoptr(Machine) machine = slow_machine();
    add_ring(machine, "@ranks=1", 1, 0.2, 1e6);
    add_ring(machine, "", 2, 0.3, 1.6e6);
    assert_near(predicted_on(machine, trace, 1, true), 1 + 0.2 + 2, EXACT);
    assert_near(predicted_on(machine, trace, 2, true), 1 + 0.3 + 2.5, EXACT);
    assert_near(predicted_on(machine, one_way, 1, true), 9.1, EXACT);

    Curve *measured = machine_add_curve(machine, key_of("mpi.inter.time"), UNIT_BYTES, UNIT_SECONDS);
    curve_add(measured, 0, 0.1);
    curve_add(measured, LARGE, 1.1);
    assign(machine, "mpi.inter.latency", "0.05", SOURCE_SET);
    assign(machine, "mpi.inter.bandwidth", "2e6", SOURCE_SET);
    assert_near(predicted_on(machine, trace, 1, true), 1 + 1.1, EXACT);
}

static void a_slow_ring_shows_that_sends_keep_a_rank_busy(void **state)
{
    g_autoptr(Trace) trace = late_receiver(0);
    g_autoptr(Machine) machine = slow_machine();
    add_ring(machine, "", 1, 0.105, 2e6);
    assert_near(predicted_on(machine, trace, 1, true), 6, EXACT);
    add_ring(machine, "", 1, 0.14, 2e6);
    assert_near(predicted_on(machine, trace, 1, true), 6.1, EXACT);
}

static void a_second_for_a_message_is_not_blamed_on_the_network(void **state)
{
    g_autoptr(Trace) trace = two_exchanges();
    g_autoptr(Breakdown) breakdown = breakdown_of(trace);
    Efficiency efficiency = efficiency_of(trace, breakdown, trace->notes);
    efficiency_explain(&efficiency, breakdown, trace_length(trace), trace->notes);
    assert_int_equal(trace->notes->len, 1);
    assert_non_null(
        strstr(trace->notes->pdata[0], "transfer, 50% of the run (1.00 s): that is 1.00 s a message"));
}

static void file_calls_keep_their_time(void **state)
{
    Recording recording = record(1);
    write_call(recording.files[0], NAME_FILE_WRITE, 1, 3, 0);
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){4});
    assert_near(ideal(trace), 2, EXACT);
    assert_near(predicted(trace, 1), 4, EXACT);
}

/* A thread of rank 0 waits from 1 s to 6 s for the answer to what another sends at 2 s. */
static void overlapping_threads_count_once(void **state)
{
    Recording recording = record(2);
    message(recording.files[0], NAME_SEND, 2, 3, 1, 8, 0);
    write_thread_call(recording.files[0], 1, NAME_RECV, 1, 6, 1);
    write_message(recording.files[0], TRACE_RECEIVE, 1, 0, 8, 0);
    message(recording.files[1], NAME_RECV, 0, 3, 0, 8, 0);
    message(recording.files[1], NAME_SEND, 5, 5, 0, 8, 0);
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){7, 5});
    g_autoptr(Breakdown) breakdown = breakdown_of(trace);
    Replayed replayed = replay(trace, (ReplayRules){.eager_limit = USUAL_EAGER_LIMIT});
    assert_near(breakdown->ranks[0].useful, 2, EXACT);
    assert_near(replayed.seconds, 4, EXACT);
    assert_int_equal(replayed.released, 0);
}

static void messages_without_receives_give_no_replay(void **state)
{
    Recording recording = record(2);
    message(recording.files[0], NAME_SEND, 1, 2, 1, 8, 0);
    g_autoptr(Trace) trace = read_back(recording, (double[MOST]){4, 4});
    g_autoptr(Breakdown) breakdown = breakdown_of(trace);
    g_autoptr(Machine) machine = slow_machine();
    Efficiency efficiency = efficiency_of(trace, breakdown, trace->notes);
    assert_near(efficiency.factors[FACTOR_PARALLEL], 0.875, EXACT);
    assert_true(isnan(efficiency.factors[FACTOR_TRANSFER]));
    assert_null(prediction_new(trace, machine, PREDICTION_DEFAULTS, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_large_send_waits_for_its_receiver),
        cmocka_unit_test(a_pipeline_is_serialised),
        cmocka_unit_test(wildcards_match_in_the_order_of_posting),
        cmocka_unit_test(a_probe_waits_and_leaves_the_message),
        cmocka_unit_test(large_sends_that_were_buffered_do_not_deadlock),
        cmocka_unit_test(sub_communicators_wait_for_their_own_members),
        cmocka_unit_test(making_a_communicator_waits_only_on_a_real_network),
        cmocka_unit_test(those_who_only_give_do_not_wait),
        cmocka_unit_test(a_measured_collective_corrects_the_rounds),
        cmocka_unit_test(the_ranks_of_a_node_share_its_link),
        cmocka_unit_test(an_exchange_takes_the_time_of_the_ring),
        cmocka_unit_test(a_slow_ring_shows_that_sends_keep_a_rank_busy),
        cmocka_unit_test(a_second_for_a_message_is_not_blamed_on_the_network),
        cmocka_unit_test(file_calls_keep_their_time),
        cmocka_unit_test(overlapping_threads_count_once),
        cmocka_unit_test(messages_without_receives_give_no_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
