/* Planted phases come back with their exact shares, period, folded burst and numbers across traces. */
#include "analysis/phases/found.h"
#include "tests/support/unit.h"

typedef struct {
    double seconds, instructions, cycles;
    const char *early, *late; /* the modules of the timer samples before and after 30% of the burst */
} Planted;

typedef struct {
    Planted bursts[8]; /* of one iteration, ending with 0 seconds */
    uint32_t ranks;
    int iterations;
    double noise;       /* in a burst's time */
    double held_up;     /* the chance that it takes up to ten times as long */
    int polls;          /* up to so many tiny bursts follow each */
    int start_up;       /* tiny bursts before the first iteration */
    bool is_shuffled;   /* the bursts come in no order */
    bool samples_after; /* samples come after their burst */
} Program;

#define GAP 1e-5

static void add_samples(PhaseCollector *collector, const Planted *planted, Burst burst)
{
    for (int i = 0; planted->early && i < 40; i++)
        phase_collector_add_sample(collector,
                                   (TimerSample){burst.rank, burst.start + (i + 0.5) / 40 * burst.seconds,
                                                 i < 12 ? planted->early : planted->late, 0});
}

static void add_tiny(PhaseCollector *collector, uint32_t rank, int count, double *now)
{
    for (int i = 0; i < count; i++) {
        phase_collector_add_burst(collector, (Burst){rank, *now, 1e-8, NAN, NAN});
        *now += 2e-8;
    }
}

static void run_rank(PhaseCollector *collector, const Program *program, uint32_t rank, GRand *random)
{
    int count = 0;
    while (program->bursts[count].seconds > 0)
        count++;
    double now = 0;
    add_tiny(collector, rank, program->start_up, &now);
    for (int i = 0; count > 0 && i < program->iterations * count; i++) {
        const Planted *planted =
            &program->bursts[program->is_shuffled ? g_rand_int_range(random, 0, count) : i % count];
        double factor = 1 + program->noise * (2 * g_rand_double(random) - 1);
        factor *= g_rand_double(random) < program->held_up ? g_rand_double_range(random, 1, 10) : 1;
        Burst burst = {rank, now, planted->seconds * factor,
                       planted->cycles > 0 ? planted->instructions : NAN,
                       planted->cycles > 0 ? planted->cycles : NAN};
        if (!program->samples_after)
            add_samples(collector, planted, burst);
        phase_collector_add_burst(collector, burst);
        now += burst.seconds + GAP;
        if (planted->early)
            phase_collector_add_sample(collector, (TimerSample){rank, now - GAP / 2, "/none/in-mpi", 0});
        add_tiny(collector, rank, g_rand_int_range(random, 0, program->polls + 1), &now);
        if (program->samples_after)
            add_samples(collector, planted, burst);
    }
}

static Phases *phases_of(Program program)
{
    g_autoptr(PhaseCollector) collector = phase_collector_new(program.ranks);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (uint32_t rank = 0; rank < program.ranks; rank++)
        run_rank(collector, &program, rank, random);
    return phases_find(collector);
}

static const Program three = {
    {{.seconds = 0.010}, {.seconds = 0.002}, {.seconds = 0.002}, {.seconds = 0.006}}, 4, .iterations = 100};

static void durations_give_shares_and_period(void **state)
{
    g_autoptr(Phases) phases = phases_of(three);
    static const double shares[] = {0.5, 0.3, 0.2}, bursts[] = {400, 400, 800};
    assert_int_equal(phases->count, 3);
    for (int i = 0; i < 3; i++) {
        assert_near(phases->phases[i].tally.seconds / phases->total.seconds, shares[i], 1e-9);
        assert_near(phases->phases[i].tally.bursts, bursts[i], 0);
    }
    assert_near(phases_period(phases), 0.020 + 4 * GAP, 1e-9);
    assert_int_equal(phases->period.steps, 4);
    assert_memory_equal(phases->period.order, ((int[]){0, 2, 2, 1}), 4 * sizeof(int));
}

static void noise_polling_and_start_up_change_nothing(void **state)
{
    Program programs[] = {three, three, three, three};
    programs[0].noise = 0.15;
    programs[1].polls = 20;
    programs[2].start_up = 200000;
    programs[3].held_up = 0.02;
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(Phases) phases = phases_of(programs[i]);
        /* Bursts that were held up take a tenth of the time, and may be a phase of their own. */
        assert_in_range(phases->count, 3, programs[i].held_up > 0 ? 4 : 3);
        assert_near(phases_period(phases), 0.020, 0.02);
    }
}

static void a_period_needs_an_order(void **state)
{
    Program program = three;
    program.is_shuffled = true;
    g_autoptr(Phases) shuffled = phases_of(program);
    assert_int_equal(shuffled->count, 3);
    assert_true(isnan(phases_period(shuffled)));
    g_autoptr(Phases) one = phases_of((Program){{{.seconds = 0.004}}, 1, 50, .noise = 0.05});
    assert_int_equal(one->count, 1);
    assert_near(phases_period(one), 0.004, 0.02);
    g_autoptr(Phases) none = phases_of((Program){.ranks = 2});
    assert_true(none->count == 0 && isnan(phases_period(none)));
}

static void long_runs_of_a_phase_are_one_iteration(void **state)
{
    g_autoptr(PhaseCollector) collector = phase_collector_new(1);
    double now = 0;
    for (int i = 0; i < 600; i++) {
        double seconds = i % 60 < 40 ? 0.001 : 0.003;
        phase_collector_add_burst(collector, (Burst){0, now, seconds, NAN, NAN});
        now += seconds;
    }
    g_autoptr(Phases) phases = phases_find(collector);
    assert_near(phases_period(phases), 0.1, 1e-9);
}

static void counters_part_bursts_of_one_duration(void **state)
{
    g_autoptr(Phases) phases = phases_of((Program){
        {{0.01, 6e7, 3e7, NULL, NULL}, {0.01, 6e7, 3e7, NULL, NULL}, {0.01, 1.5e7, 3e7, NULL, NULL}},
        2,
        20,
        .noise = 0.3});
    g_autoptr(json_t) json = phases_json(phases);
    assert_int_equal(json_array_size(json), 2);
    assert_near(json_number_value(json_object_get(json_array_get(json, 0), "instructions_per_cycle")), 2,
                1e-9);
    assert_near(json_number_value(json_object_get(json_array_get(json, 1), "instructions_per_cycle")), 0.5,
                1e-9);
    assert_near(json_number_value(json_object_get(json_array_get(json, 1), "instructions")), 1.5e7, 1e-9);
}

static void samples_fold_before_or_after_their_burst(void **state)
{
    for (int is_after = 0; is_after < 2; is_after++) {
        g_autoptr(Phases) phases =
            phases_of((Program){{{0.01, 0, 0, "/none/pack", "/none/solve"}, {.seconds = 0.003}},
                                3,
                                20,
                                0.1,
                                .polls = 3,
                                .samples_after = is_after});
        const Fold *fold = phases->phases[0].fold;
        assert_null(phases->phases[1].fold);
        assert_near(fold->samples, 3 * 20 * 40, 0);
        assert_int_equal(fold->stretches->len, 2);
        Stretch early = g_array_index(fold->stretches, Stretch, 0),
                late = g_array_index(fold->stretches, Stretch, 1);
        assert_string_equal(early.function->name, "pack");
        assert_string_equal(late.function->name, "solve");
        assert_near(early.to, 0.3, 1e-9);
        assert_near(early.share * late.share, 1, 0);
    }
}

/* The first burst scales with the ranks and the second does not, so their order by time turns over. */
static void phases_keep_their_numbers_across_traces(void **state)
{
    g_autoptr(Phases) small =
        phases_of((Program){{{.seconds = 0.016}, {.seconds = 0.005}}, 2, .iterations = 30});
    g_autoptr(Phases) large =
        phases_of((Program){{{.seconds = 0.002}, {.seconds = 0.005}}, 16, .iterations = 30});
    g_autoptr(Table) table =
        phases_track((Phases *[]){large, NULL, small}, (const char *[]){"large", "matrix", "small"}, 3);
    assert_int_equal(small->phases[0].number, 1);
    assert_int_equal(large->phases[0].number, 2);
    assert_int_equal(large->phases[1].number, 1);
    assert_string_equal(table_text(table, 2, 7), "1.00");
    assert_string_equal(table_text(table, 4, 7), "8.00");
    assert_null(phases_track((Phases *[]){large, NULL}, (const char *[]){"large", "matrix"}, 2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_give_shares_and_period),
        cmocka_unit_test(noise_polling_and_start_up_change_nothing),
        cmocka_unit_test(a_period_needs_an_order),
        cmocka_unit_test(long_runs_of_a_phase_are_one_iteration),
        cmocka_unit_test(counters_part_bursts_of_one_duration),
        cmocka_unit_test(samples_fold_before_or_after_their_burst),
        cmocka_unit_test(phases_keep_their_numbers_across_traces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
