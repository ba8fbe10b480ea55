/* The analysis of made-up records: threads, nodes, passes, counters and advice. */
#include <string.h>

#include "analysis/profile/conclude.h"
#include "analysis/profile/gather.h"
#include "analysis/profile/lanes.h"
#include "analysis/profile/waiting.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

#define SECOND 1000000000ULL

static void threads_side_by_side_take_the_busiest_time(void **state)
{
    Time time = lanes_time((Stay[]){{0, 3, 3, 0}, {0, 3, 2, 0}, {0, 3, 0.01, 0}}, 3, 8);
    assert_near(time.seconds, 3, 1e-12);
    assert_int_equal(time.threads, 2);
}

static void threads_one_after_another_add_up(void **state)
{
    Time time = lanes_time((Stay[]){{2, 4, 2, 0}, {0, 1, 1, 0}, {1, 2, 1, 0}}, 3, 8);
    assert_near(time.seconds, 4, 1e-12);
    assert_int_equal(time.threads, 1);
}

static void more_threads_than_cpus_take_turns(void **state)
{
    Stay stays[256];
    for (int i = 0; i < 256; i++)
        stays[i] = (Stay){0, 128, 1, 0};
    Time time = lanes_time(stays, 256, 2);
    assert_near(time.seconds, 128, 1e-12);
    assert_int_equal(time.threads, 256);
    assert_int_equal(time.cpus, 2);
}

/* One process that runs one function: a scalar loop of 2 flops a turn in L1. */
typedef struct {
    int node, rank;
    double seconds, escaped_seconds;
    uint64_t turns, clock_reads;
    const char *event;
    int64_t events;
} Process;

static void append_sample(GByteArray *bytes, const Process *process, double seconds, bool was_counted)
{
    SampleRecord sample = {{RECORD_SAMPLE, sizeof sample + sizeof process->events, 0, 16},
                           .was_counted = was_counted,
                           .samples = (uint64_t)(seconds * 1000),
                           .nanoseconds = (uint64_t)(seconds * SECOND),
                           .last = 100 * SECOND};
    g_byte_array_append(bytes, (const guint8 *)&sample, sizeof sample);
    g_byte_array_append(bytes, (const guint8 *)&process->events, sizeof process->events);
}

static void add_process(Gatherer *gatherer, int pass, Process process)
{
    static const char path[8] = "/no/app";
    ProfileHeader header = {PROFILE_RECORDS_NAME, PROFILE_RECORDS_VERSION, process.rank,
                            .counted_until = 100 * SECOND,
                            .cpu_nanoseconds = (uint64_t)(process.seconds * SECOND)};
    RecordHead module = {RECORD_MODULE, sizeof module + sizeof path, 0, 0};
    BlockRecord block = {
        {RECORD_BLOCK, sizeof block, 0, 16},
        process.turns,
        .bytes = 20,
        .has_jump = 1,
        .weight = {{[WEIGHT_FLOPS] = 2, [WEIGHT_ARITHMETIC] = 2, [WEIGHT_INSTRUCTIONS] = 4}}};
    g_snprintf(header.host, sizeof header.host, "node%d", process.node);
    g_strlcpy(header.events[0], process.event ? process.event : "", sizeof header.events[0]);
    header.cpus[MAX(process.rank, 0) / 64 % 2] = 1ULL << MAX(process.rank, 0) % 64;
    header.cache_bytes[0] = process.turns ? 32768 : 0;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)&header, sizeof header);
    g_byte_array_append(bytes, (const guint8 *)&module, sizeof module);
    g_byte_array_append(bytes, (const guint8 *)path, sizeof path);
    append_sample(bytes, &process, process.seconds, process.turns > 0);
    if (process.escaped_seconds > 0)
        append_sample(bytes, &process, process.escaped_seconds, false);
    ClockRecord clock = {{RECORD_CLOCK, sizeof clock, 0, 16}, process.clock_reads};
    if (process.clock_reads)
        g_byte_array_append(bytes, (const guint8 *)&clock, sizeof clock);
    if (process.turns)
        g_byte_array_append(bytes, (const guint8 *)&block, sizeof block);
    g_auto(ProcessFile) file;
    assert_true(process_file_begin(&file, (const char *)bytes->data, bytes->len));
    gatherer_add(gatherer, pass, &file);
}

/* 128 threads of 32 GFLOP/s, 16 without FMA, and 4 when scalar. */
static void conclude(Profile *profile)
{
    static const struct {
        const char *key;
        double value;
        Unit unit;
    } figures[] = {{"cpu.fp64.fma", 32e9, UNIT_FLOPS_PER_SECOND},
                   {"cpu.fp64.nofma", 16e9, UNIT_FLOPS_PER_SECOND},
                   {"cpu.fp64.scalar", 4e9, UNIT_FLOPS_PER_SECOND},
                   {"cpu.dram.load.bandwidth", 2e9, UNIT_BYTES_PER_SECOND},
                   {"cpu.dram.update.bandwidth", 3e9, UNIT_BYTES_PER_SECOND}};
    g_autoptr(Machine) machine = machine_new("made up", suites_vocabulary);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        machine_add(machine, key_of("%s", figures[i].key),
                    (Figure){.value = 128 * figures[i].value,
                             .unit = figures[i].unit,
                             .threads = 128,
                             .verdict = VERDICT_NOISY});
    profile_conclude(profile, machine);
}

static Profile *profile_of(Process native, Process counted)
{
    Profile *profile = profile_new("./app");
    g_autoptr(Gatherer) gatherer = gatherer_new(profile);
    profile->pass_count = counted.turns ? 2 : 1;
    profile->passes[0].seconds = native.seconds + 1;
    profile->passes[1].seconds = counted.seconds + 2;
    for (int pass = 0; pass < profile->pass_count; pass++) {
        add_process(gatherer, pass, pass ? counted : native);
        gatherer_end_pass(gatherer, pass);
    }
    conclude(profile);
    return profile;
}

static const Function *first_of(const Profile *profile)
{
    assert_int_equal(profile->functions->len, 1);
    return profile->functions->pdata[0];
}

static double gain_from(const Function *function, const char *change)
{
    const GArray *tips = function->whole.assessment.tips;
    for (guint i = 0; tips && i < tips->len; i++)
        if (g_str_equal(g_array_index(tips, Tip, i).change, change))
            return g_array_index(tips, Tip, i).gain;
    return NAN;
}

/* 4e9 scalar flops without FMA take 2 s at best, and 0.125 s in vectors with it. */
static void a_gain_is_split_into_its_causes(void **state)
{
    g_autoptr(Profile) profile = profile_of((Process){.rank = -1, .seconds = 4},
                                            (Process){.rank = -1, .seconds = 4, .turns = 2000000000});
    const Function *function = first_of(profile);
    assert_near(function->whole.assessment.rate, 1e9, 1e-9);
    assert_string_equal(function->whole.assessment.bound_by, "scalar");
    assert_near(function->whole.assessment.gain, 32, 1e-9);
    assert_near(gain_from(function, "vectors"), 8, 1e-9);
    assert_near(gain_from(function, "fma"), 2, 1e-9);
    assert_near(gain_from(function, "stalls"), 2, 1e-9);
    assert_near(gain_from(function, "threads"), 128, 1e-9);
    assert_int_equal(function->loops->len, 1);
    assert_non_null(strstr(profile->notes->pdata[0], "is noisy"));
    /* The run's other second stays. */
    assert_near(profile->gain, 5 / 1.125, 1e-9);
}

static void a_second_pass_with_more_or_less_work_gives_no_rate(void **state)
{
    for (int seconds = 1; seconds <= 16; seconds += 15) {
        g_autoptr(Profile) profile = profile_of((Process){.rank = -1, .seconds = 4},
                                                (Process){.rank = -1, .seconds = seconds, .turns = 1000000});
        assert_true(profile->passes_differ);
        assert_true(isnan(first_of(profile)->whole.assessment.rate));
        assert_true(isnan(profile->gain));
    }
}

static void fewer_looks_at_the_clock_give_no_rate(void **state)
{
    for (int reads = 18; reads <= 25; reads += 7) {
        g_autoptr(Profile) profile =
            profile_of((Process){.rank = -1, .seconds = 4, .clock_reads = 25},
                       (Process){.rank = -1, .seconds = 4, .turns = 1000000, .clock_reads = (uint64_t)reads});
        assert_int_equal(profile->passes_differ, reads == 18);
        assert_int_equal(isnan(first_of(profile)->whole.assessment.rate) != 0, reads == 18);
    }
}

static void a_function_that_partly_escaped_is_marked(void **state)
{
    g_autoptr(Profile) profile =
        profile_of((Process){.rank = -1, .seconds = 4},
                   (Process){.rank = -1, .seconds = 3, .escaped_seconds = 1, .turns = 1000000});
    assert_near(first_of(profile)->counted_share, 0.75, 1e-9);
    assert_false(function_is_fully_counted(first_of(profile)));
    assert_true(isnan(first_of(profile)->whole.assessment.rate));
    assert_non_null(strstr(profile->notes->pdata[0], "25% of the time was not counted"));
}

static void threads_that_may_have_taken_turns_are_noted(void **state)
{
    for (int span = 2; span <= 4; span += 2) {
        g_autoptr(Profile) profile = profile_new("./app");
        Part *whole = &profile_add_function(profile, "locked", "/no/app", 16)->whole;
        whole->time = lanes_time((Stay[]){{0, span, 2, -1}, {0, span, 2, -1}}, 2, 2);
        whole->time.cpu_seconds = profile->cpu_seconds = 4;
        whole->work.of[WEIGHT_FLOPS] = 1e9;
        waiting_note(profile);
        assert_int_equal(profile->notes->len, span == 4);
    }
}

static void a_flop_preset_stands_in_for_the_translator(void **state)
{
    g_autoptr(Profile) profile = profile_of(
        (Process){.rank = -1, .seconds = 2, .event = "PAPI_SP_OPS", .events = 3000000000}, (Process){0});
    const Part *whole = &first_of(profile)->whole;
    assert_int_equal(profile->counts, COUNTS_FROM_EVENTS);
    assert_near(whole->assessment.rate, 1.5e9, 1e-9);
    assert_int_equal(work_precision(&whole->work), PRECISION_FP32);
    assert_true(isnan(whole->assessment.gain));
}

static void a_thousand_nodes_are_held_against_one_nodes_roofs(void **state)
{
    enum { NODES = 1000, PER_NODE = 128, SLOW_RANK = 77777 };
    g_autoptr(Profile) profile = profile_new("./app");
    g_autoptr(Gatherer) gatherer = gatherer_new(profile);
    profile->pass_count = 2;
    for (int pass = 0; pass < 2; pass++) {
        for (int rank = 0; rank < NODES * PER_NODE; rank++)
            add_process(
                gatherer, pass,
                (Process){rank / PER_NODE, rank, rank == SLOW_RANK ? 4 : 2, .turns = pass ? 2000000000 : 0});
        gatherer_end_pass(gatherer, pass);
    }
    conclude(profile);
    const Function *function = first_of(profile);
    assert_int_equal(profile->ranks, NODES * PER_NODE);
    assert_int_equal(profile->nodes, NODES);
    assert_int_equal(function->whole.time.threads, PER_NODE);
    assert_int_equal(function->rank_seconds.most_rank, SLOW_RANK);
    assert_near(work_flops(&function->whole.work), 4e9 * NODES * PER_NODE, 1e-12);
    assert_near(function->whole.time.seconds, 4, 1e-9);
    assert_near(function->whole.assessment.gain, 32, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_side_by_side_take_the_busiest_time),
        cmocka_unit_test(threads_one_after_another_add_up),
        cmocka_unit_test(more_threads_than_cpus_take_turns),
        cmocka_unit_test(a_gain_is_split_into_its_causes),
        cmocka_unit_test(a_second_pass_with_more_or_less_work_gives_no_rate),
        cmocka_unit_test(fewer_looks_at_the_clock_give_no_rate),
        cmocka_unit_test(a_function_that_partly_escaped_is_marked),
        cmocka_unit_test(threads_that_may_have_taken_turns_are_noted),
        cmocka_unit_test(a_flop_preset_stands_in_for_the_translator),
        cmocka_unit_test(a_thousand_nodes_are_held_against_one_nodes_roofs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
