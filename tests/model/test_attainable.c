/* The cost model on made-up machines whose right answers are known. */
#include "analysis/kernel/advice.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

enum { THREADS = 200 };
#define SATURATION 40.5
/* Seconds per byte of one thread. */
static const double line_costs[ACCESS_KINDS] = {1e-10, 2.2e-10, 1.3e-10, 0.9e-10};

static void add(Machine *machine, Key key, double value, Unit unit, int threads)
{
    machine_add(machine, key_of("%s%s", key.text, threads == 1 ? "@threads=1" : ""),
                (Figure){.value = value, .unit = unit, .verdict = VERDICT_STABLE, .threads = threads});
}

/* L1 takes 128 B of loads and 64 B of stores a nanosecond, but only 160 B of both. */
static double seconds_of(const Mix *mix, bool has_ports)
{
    double loads = mix->bytes[ACCESS_READ] + mix->bytes[ACCESS_UPDATED], all = mix_bytes(mix, COUNTING_NAMED),
           sum = 0;
    for (int access = 0; access < ACCESS_KINDS; access++)
        sum += line_costs[access] * mix->bytes[access];
    return has_ports ? 1e-9 * fmax(all / 160, fmax(loads / 128, (all - loads) / 64)) : sum;
}

static void add_level(Machine *machine, const char *level, int threads, double speed)
{
    for (const KernelMix *kernel = kernel_mixes; kernel->name; kernel++)
        if (kernel->arrays.bytes[ACCESS_STREAMED] == 0 || g_str_equal(level, "dram"))
            add(machine, key_of("cpu.%s.%s.bandwidth", level, kernel->name),
                speed * mix_bytes(&kernel->arrays, COUNTING_NAMED) /
                    seconds_of(&kernel->arrays, g_str_equal(level, "l1")),
                UNIT_BYTES_PER_SECOND, threads);
}

/* Its L2 is eight times as fast as a thread's DRAM. */
static int make_machine(void **state)
{
    Machine *machine = *state = machine_new("made-up", suites_vocabulary);
    for (int threads = 1; threads <= THREADS; threads += THREADS - 1) {
        add_level(machine, "l1", threads, threads);
        add_level(machine, "l2", threads, 8.0 * threads);
        add_level(machine, "dram", threads, fmin(threads, SATURATION));
        add(machine, key_of("cpu.fp64.fma"), 64e9 * threads, UNIT_FLOPS_PER_SECOND, threads);
        add(machine, key_of("cpu.fp64.nofma"), 32e9 * threads, UNIT_FLOPS_PER_SECOND, threads);
        add(machine, key_of("cpu.fp64.scalar"), 8e9 * threads, UNIT_FLOPS_PER_SECOND, threads);
    }
    return 0;
}

static int free_machine(void **state)
{
    machine_free(*state);
    return 0;
}

static Loop loop_in(const CostModel *model, const char *level, double flops, Mix mix, int threads)
{
    return (Loop){flops,
                  machine_figure(model->machine, key_of("cpu.fp64.fma")),
                  threads,
                  1,
                  {{cost_model_level(model, level), .mix = mix}}};
}

static double seconds_in(const CostModel *model, const char *level, double flops, Mix mix, int threads)
{
    Loop loop = loop_in(model, level, flops, mix, threads);
    return attainable_of(model, &loop).seconds;
}

static void the_costs_of_lines_add_up(void **state)
{
    CostModel model = cost_model_of(*state);
    const LevelCosts *dram = cost_model_level(&model, "dram");
    for (int access = 0; access < ACCESS_KINDS; access++)
        assert_near(dram->one.costs[access], line_costs[access], 1e-6);
    assert_true(dram->one.error < 1e-6);
    assert_near(seconds_in(&model, "dram", 0, (Mix){{5e9, 3e9, 1e9}}, 1), 0.5 + 0.66 + 0.13, 1e-6);
}

static void the_slowest_port_binds_in_l1(void **state)
{
    CostModel model = cost_model_of(*state);
    assert_near(seconds_in(&model, "l1", 0, (Mix){{1280, 64, 0}}, 1), 10e-9, 1e-9);
    assert_near(seconds_in(&model, "l1", 0, (Mix){{64, 640, 0}}, 1), 10e-9, 1e-9);
    assert_near(seconds_in(&model, "l1", 0, (Mix){{1100, 500, 0}}, 1), 10e-9, 1e-9);
}

static void caches_scale_with_threads_and_memory_saturates(void **state)
{
    CostModel model = cost_model_of(*state);
    const Mix mix = {{1e10, 0, 0}};
    assert_near(seconds_in(&model, "l2", 0, mix, 50), 1.0 / 8 / 50, 1e-6);
    assert_near(seconds_in(&model, "dram", 0, mix, 10), 1.0 / 10, 1e-6);
    assert_near(seconds_in(&model, "dram", 0, mix, 100), 1 / SATURATION, 1e-6);
    Loop loop = loop_in(&model, "dram", 0, mix, 1);
    assert_int_equal(attainable_saturation(&model, &loop), 37);
    loop.flops = 2.25 * 64e9;
    assert_int_equal(attainable_saturation(&model, &loop), 83);
    loop = loop_in(&model, "l2", 0, mix, 1);
    assert_int_equal(attainable_saturation(&model, &loop), THREADS);
}

static void a_measured_scaling_rounds_the_knee(void **state)
{
    Curve *scaling = machine_add_curve(*state, key_of("cpu.scaling.dram"), UNIT_COUNT, UNIT_BYTES_PER_SECOND);
    curve_add(scaling, 1, 15e9);
    curve_add(scaling, 40, 15e9 * 25);
    curve_add(scaling, THREADS, 15e9 * SATURATION);
    CostModel model = cost_model_of(*state);
    assert_near(seconds_in(&model, "dram", 0, (Mix){{1e10, 0, 0}}, 40), 1.0 / 25, 1e-6);
}

static void the_overlap_comes_from_the_intensity_sweep(void **state)
{
    Curve *core =
        machine_add_curve(*state, key_of("cpu.intensity.l1"), UNIT_FLOPS_PER_BYTE, UNIT_FLOPS_PER_SECOND);
    Curve *far =
        machine_add_curve(*state, key_of("cpu.intensity.dram"), UNIT_FLOPS_PER_BYTE, UNIT_FLOPS_PER_SECOND);
    for (int power = -4; power <= 6; power++) {
        double intensity = exp2(power), rate = fmin(100e9, 1000e9 * intensity);
        curve_add(core, intensity, rate);
        curve_add(far, intensity, 1 / hypot(1 / rate, 1 / (50e9 * intensity)));
    }
    CostModel model = cost_model_of(*state);
    assert_near(seconds_in(&model, "dram", 3 * 64e9, (Mix){{4e10, 0, 0}}, 1), 5, 1e-6);
    assert_near(seconds_in(&model, "l2", 3 * 64e9, (Mix){{32e10, 0, 0}}, 1), 4, 1e-6);
}

static void an_unknown_mix_gives_the_range_over_mixes(void **state)
{
    CostModel model = cost_model_of(*state);
    Loop loop = loop_in(&model, "dram", 0, (Mix){{0}}, 1);
    loop.transfers[0].unknown_bytes = 1e10;
    assert_near(attainable_span(&model, &loop).low, 0.65, 1e-6);
    assert_near(attainable_span(&model, &loop).high, 2.2, 1e-6);
    loop.transfers[0].counting = COUNTING_TRAFFIC;
    assert_near(attainable_span(&model, &loop).high, 1.1, 1e-6);
}

static void advice_names_what_pays_and_by_how_much(void **state)
{
    CostModel model = cost_model_of(*state);
    Loop copy = loop_in(&model, "dram", 0, (Mix){{1e9, 1e9, 0}}, 10);
    Advice advice = advice_for(&model, &copy, NAN);
    assert_int_equal(advice.count, 3);
    assert_string_equal(advice.at[0].level, "l2");
    assert_near(advice.at[0].gain.low, 8, 1e-6);
    assert_int_equal(advice.at[1].change, CHANGE_THREADS);
    assert_near(advice.at[1].gain.low, SATURATION / 10, 1e-6);
    assert_int_equal(advice.at[2].change, CHANGE_NON_TEMPORAL);
    assert_near(advice.at[2].gain.low, 3.2 / 1.9, 1e-6);
}

static void a_time_suggests_missing_vectors_or_fma(void **state)
{
    CostModel model = cost_model_of(*state);
    Loop loop = loop_in(&model, "l1", 64e9 * (double)THREADS, (Mix){{8, 0, 0}}, THREADS);
    assert_int_equal(advice_for(&model, &loop, NAN).count, 0);
    assert_int_equal(advice_for(&model, &loop, 1.2).count, 0);
    assert_int_equal(advice_for(&model, &loop, 7.6).at[0].change, CHANGE_FMA);
    Advice slow = advice_for(&model, &loop, 2.1), slower = advice_for(&model, &loop, 9);
    assert_true(slow.count == 1 && slow.at[0].change == CHANGE_FMA && slow.at[0].is_guess);
    assert_near(slow.at[0].gain.low, 2, 1e-6);
    assert_true(slower.count == 1 && slower.at[0].change == CHANGE_VECTORS);
    assert_near(slower.at[0].gain.low, 8, 1e-6);
    loop.ceiling = machine_figure(*state, key_of("cpu.fp64.scalar"));
    assert_false(advice_for(&model, &loop, NAN).at[0].is_guess);
}

#define ON_THE_MACHINE(test) cmocka_unit_test_setup_teardown(test, make_machine, free_machine)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_THE_MACHINE(the_costs_of_lines_add_up),
        ON_THE_MACHINE(the_slowest_port_binds_in_l1),
        ON_THE_MACHINE(caches_scale_with_threads_and_memory_saturates),
        ON_THE_MACHINE(a_measured_scaling_rounds_the_knee),
        ON_THE_MACHINE(the_overlap_comes_from_the_intensity_sweep),
        ON_THE_MACHINE(an_unknown_mix_gives_the_range_over_mixes),
        ON_THE_MACHINE(advice_names_what_pays_and_by_how_much),
        ON_THE_MACHINE(a_time_suggests_missing_vectors_or_fma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
