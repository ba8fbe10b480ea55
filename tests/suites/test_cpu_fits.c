/* The CPU fits other than the levels', on made-up series. */
#include <string.h>

#include "common/size.h"
#include "fit/ceiling.h"
#include "kernels/random.h"
#include "suites/fit.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

#define LARGE (512.0 * MIB)

static const CrewCaches one_thread = {"cpu", "", 1, 3, {32 * KIB, 512 * KIB, 32 * MIB}, {1, 1, 1}, false};
static const CrewCaches all_threads = {"cpu", "", 8, 3, {256 * KIB, 4 * MIB, 32 * MIB}, {8, 8, 1}, true};

static int new_run(void **state)
{
    *state = samples_new(suites_vocabulary);
    return 0;
}

static int free_run(void **state)
{
    samples_free(*state);
    return 0;
}

/* Sixteen equal samples at 2 GHz of one unit of work, at `rate`. */
static Series *add(Samples *samples, const char *test, const char *kernel, const CrewCaches *crew,
                   double rate)
{
    Series *series = series_new();
    series->suite = g_str_equal(test, "compute") || g_str_equal(test, "bandwidth") ? "roofs" : "memory";
    series->host = "a";
    series->device = "cpu";
    series->precision = "fp64";
    series->test = test;
    series->kernel = kernel;
    series->crew = crew;
    series->threads = crew->threads;
    series->size = LARGE;
    series->flops = series->bytes = series->traffic = 1;
    for (guint visit = 1; visit <= 16; visit++) {
        Timing timing = {1 / rate, 2e9, 1, visit};
        g_array_append_val(series->timings, timing);
    }
    g_ptr_array_add(samples->series, series);
    return series;
}

static const Figure *figure_at(const Machine *machine, const char *key)
{
    const Figure *figure = machine_figure(machine, key_of("%s", key));
    assert_non_null(figure);
    return figure;
}

static void the_peak_is_the_best_mix_and_the_ceilings_lie_under_it(void **state)
{
    add(*state, "compute", "fma", &all_threads, 256e9)->isa = "avx2";
    add(*state, "compute", "fma1_add1", &all_threads, 384e9)->isa = "avx2";
    add(*state, "compute", "fma", &all_threads, 64e9)->isa = "scalar_fma";
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_string_equal(figure_at(machine, "cpu.fp64.peak")->kernel, "fma1_add1");
    assert_near(figure_at(machine, "cpu.fp64.peak")->per_cycle, 24, 1e-9);
    assert_near(figure_at(machine, "cpu.fp64.fma")->value, 256e9, 1e-9);
    assert_near(figure_at(machine, "cpu.fp64.scalar")->value, 64e9, 1e-9);
    assert_near(figure_at(machine, "cpu.clock")->value, 2e9, 1e-9);
    assert_null(machine_figure(machine, key_of("cpu.fp64.nofma")));
}

static void a_steady_neighbour_shows_against_the_other_thread_count(void **state)
{
    add(*state, "compute", "fma", &all_threads, 8 * 20e9);
    add(*state, "compute", "fma", &one_thread, 32e9);
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_int_equal(figure_at(machine, "cpu.fp64.peak")->verdict, VERDICT_NOISY);
    assert_near(figure_at(machine, "cpu.fp64.peak")->high, 8 * 32e9, 1e-9);
    assert_non_null(strstr(machine->notes->pdata[0], "shared physical cores"));
    assert_int_equal(figure_at(machine, "cpu.fp64.peak@threads=1")->verdict, VERDICT_STABLE);
}

/* The peak of a run whose quarters reach these parts of the true rate, at best. */
static Machine *peak_with_quarters(const double reached[4])
{
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    Series *series = add(samples, "compute", "fma", &all_threads, 100e9);
    for (guint i = 0; i < series->timings->len; i++)
        g_array_index(series->timings, Timing, i).seconds /= i % 4 ? 0.4 : reached[i / 4];
    return fit_samples(samples, NULL);
}

static void a_best_that_keeps_coming_back_is_stable_however_slow_the_rest(void **state)
{
    g_autoptr(Machine) machine = peak_with_quarters((double[]){0.99, 1, 0.995, 0.99});
    const Figure *peak = figure_at(machine, "cpu.fp64.peak");
    assert_int_equal(peak->verdict, VERDICT_STABLE);
    assert_true(peak->spread > 0.5 && peak->low > 90e9 && peak->low < 99e9 && peak->high > 100e9 &&
                peak->high < 110e9);
    assert_int_equal(machine->notes->len, 0);
}

static void a_change_of_state_is_noisy_and_names_both_states(void **state)
{
    g_autoptr(Machine) machine = peak_with_quarters((double[]){0.6, 0.6, 1, 1});
    const Figure *peak = figure_at(machine, "cpu.fp64.peak");
    assert_int_equal(peak->verdict, VERDICT_NOISY);
    assert_true(peak->low <= 60.01e9);
    assert_non_null(strstr(machine->notes->pdata[0], "60.0 GFLOP/s and 100 GFLOP/s"));
}

static void a_chain_of_whole_cycles_corrects_the_clock(void **state)
{
    add(*state, "compute", "fma", &all_threads, 8 * 32 * 2.04e9)->isa = "avx512";
    add(*state, "compute", "chain", &all_threads, 8 * 0.5 * 2.04e9)->isa = "scalar_fma";
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_near(figure_at(machine, "cpu.fp64.peak")->per_cycle, 32, 1e-9);
    assert_near(figure_at(machine, "cpu.clock")->value, 2.04e9, 1e-9);
}

static void no_roof_stays_below_what_another_test_sustained(void **state)
{
    add(*state, "compute", "fma", &all_threads, 100e9);
    add(*state, "compute", "fma1_add1", &all_threads, 120e9);
    add(*state, "peak_scaling", "fma1_add1", &all_threads, 150e9)->bytes = 0;
    add(*state, "dram_scaling", "update4", &all_threads, 30e9)->flops = 0;
    add(*state, "dram_scaling", "update4", &one_thread, 31e9)->flops = 0;
    Series *cached = add(*state, "stream", "copy", &all_threads, 200e9);
    cached->size = 16 * MIB;
    cached->flops = 0;
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    const Figure *peak = figure_at(machine, "cpu.fp64.peak");
    assert_near(peak->value, 150e9, 1e-9);
    assert_true(peak->low <= 120e9 && peak->verdict == VERDICT_NOISY);
    assert_near(figure_at(machine, "cpu.fp64.fma")->value, 100e9, 1e-9);
    assert_near(figure_at(machine, "cpu.dram.bandwidth")->value, 31e9, 1e-9);
    assert_int_equal(figure_at(machine, "cpu.dram.bandwidth")->verdict, VERDICT_STABLE);
}

/* Disturbances only add time. Whatever they are, the figure never passes the true rate. */
static void disturbed_samples_never_raise_a_ceiling(void **state)
{
    Samples *samples = *state;
    for (uint64_t seed = 1; seed <= 300; seed++) {
        uint64_t random = seed * 7919;
        Series *series = add(samples, "compute", "fma", &one_thread, 1e9);
        double likelihood = random_unit(&random);
        guint disturbed = 0;
        for (guint i = 1; i < series->timings->len; i++)
            if (random_unit(&random) < likelihood) {
                g_array_index(series->timings, Timing, i).seconds *= 1.2 + 10 * random_unit(&random);
                disturbed++;
            }
        Figure figure = ceiling_of(samples->known, series, MEASURE_FLOPS);
        assert_near(figure.value, 1e9, 1e-9);
        assert_true(figure.median <= figure.value * (1 + 1e-12) && figure.spread < 1);
        assert_true(disturbed > 0 || figure.verdict == VERDICT_STABLE);
    }
}

static double write_allocate_with(double copy, double update, double axpy)
{
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    add(samples, "stream", "copy", &all_threads, 1 / copy);
    add(samples, "write_allocate", "update", &all_threads, 1 / update);
    add(samples, "write_allocate", "axpy", &all_threads, 1 / axpy);
    g_autoptr(Machine) machine = fit_samples(samples, NULL);
    return figure_at(machine, "cpu.write_allocate")->value;
}

static void write_allocate_follows_from_the_timings(void **state)
{
    assert_near(write_allocate_with(3, 2, 3), 1, 1e-9);
    assert_true(write_allocate_with(2, 2, 3) < 1e-9);
    assert_near(write_allocate_with(2.5, 2, 3), 0.5, 1e-9);
    assert_true(isnan(write_allocate_with(2, 2, 2.05)));
}

static void the_best_variants_leave_out_the_update_and_small_tests_have_no_value(void **state)
{
    add(*state, "stream", "triad", &all_threads, 30e9);
    add(*state, "stream", "triad_nt", &all_threads, 40e9);
    add(*state, "stream", "copy", &all_threads, 90e9)->size = 64.0 * MIB;
    add(*state, "lattice", "streams", &all_threads, 20e9);
    add(*state, "lattice", "streams_strip4096", &all_threads, 35e9);
    add(*state, "lattice", "streams_update", &all_threads, 50e9);
    add(*state, "lattice", "streams", &one_thread, 8e9);
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_near(figure_at(machine, "cpu.stream.triad")->value, 40e9, 1e-9);
    assert_near(figure_at(machine, "cpu.streams19.copy")->value, 20e9, 1e-9);
    assert_near(figure_at(machine, "cpu.streams19.copy@threads=1")->value, 8e9, 1e-9);
    assert_near(figure_at(machine, "cpu.streams19.best")->value, 35e9, 1e-9);
    assert_true(isnan(figure_at(machine, "cpu.stream.copy")->value));
    assert_non_null(strstr(figure_at(machine, "cpu.stream.copy")->reason, "too small"));
}

static double saturation_with(double limit)
{
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    CrewCaches crews[8];
    for (int i = 0; i < 8; i++) {
        crews[i] = one_thread;
        crews[i].threads = i + 1;
        crews[i].is_whole = i == 7;
        add(samples, "dram_scaling", "load4", &crews[i], fmin(10e9 * (i + 1), limit));
    }
    g_autoptr(Machine) machine = fit_samples(samples, NULL);
    return figure_at(machine, "cpu.dram.saturation")->value;
}

static void saturation_needs_a_plateau(void **state)
{
    assert_near(saturation_with(42e9), 4, 0);
    assert_true(isnan(saturation_with(1e12)));
}

static void latencies_come_from_inside_each_level(void **state)
{
    for (int step = 0; step <= 32; step++) {
        double size = 4 * KIB * exp2(step / 2.0);
        double latency = size <= 32 * KIB    ? 2e-9
                         : size <= 512 * KIB ? 6e-9
                         : size <= 32 * MIB  ? 20e-9
                                             : 90e-9;
        Series *series = add(*state, "latency", "chase", &one_thread, 1 / latency);
        series->size = size;
        series->variant = "huge pages";
    }
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_near(figure_at(machine, "cpu.l1.latency")->per_cycle, 4, 1e-9);
    assert_near(figure_at(machine, "cpu.l2.latency")->value, 6e-9, 1e-9);
    assert_near(figure_at(machine, "cpu.l3.latency")->value, 20e-9, 1e-9);
    assert_near(figure_at(machine, "cpu.dram.latency")->value, 90e-9, 1e-9);
}

static void a_numa_cell_with_stray_pages_is_unresolved(void **state)
{
    for (int memory = 0; memory < 2; memory++) {
        Series *series = add(*state, "numa_bandwidth", "triad", &all_threads, 50e9);
        series->group = "domain=0";
        facts_set_number(series->parameters, "memory", memory);
        facts_set_number(series->parameters, "placed_share", memory ? 0.6 : 1);
    }
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_near(figure_at(machine, "cpu.numa.bandwidth@domain=0@memory=0")->value, 50e9, 1e-9);
    assert_true(isnan(figure_at(machine, "cpu.numa.bandwidth@domain=0@memory=1")->value));
}

static void nodes_give_a_median_and_name_the_outlier(void **state)
{
    static const char *const hosts[] = {"a", "b", "slow", "d", "e"};
    static const double rates[] = {101e9, 100e9, 70e9, 99e9, 102e9};
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++)
        add(*state, "compute", "fma", &all_threads, rates[i])->host = hosts[i];
    g_autoptr(Machine) machine = fit_samples(*state, NULL);
    assert_near(figure_at(machine, "cpu.fp64.peak")->value, 100e9, 1e-9);
    assert_near(figure_at(machine, "cpu.fp64.peak@node=slow")->value, 70e9, 1e-9);
    assert_int_equal(machine->notes->len, 1);
    assert_true(g_str_has_prefix(machine->notes->pdata[0], "Node slow is an outlier"));
}

#define WITH_RUN(test) cmocka_unit_test_setup_teardown(test, new_run, free_run)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_RUN(the_peak_is_the_best_mix_and_the_ceilings_lie_under_it),
        WITH_RUN(a_steady_neighbour_shows_against_the_other_thread_count),
        WITH_RUN(a_best_that_keeps_coming_back_is_stable_however_slow_the_rest),
        WITH_RUN(a_change_of_state_is_noisy_and_names_both_states),
        WITH_RUN(a_chain_of_whole_cycles_corrects_the_clock),
        WITH_RUN(no_roof_stays_below_what_another_test_sustained),
        WITH_RUN(disturbed_samples_never_raise_a_ceiling),
        WITH_RUN(write_allocate_follows_from_the_timings),
        WITH_RUN(the_best_variants_leave_out_the_update_and_small_tests_have_no_value),
        WITH_RUN(saturation_needs_a_plateau),
        WITH_RUN(latencies_come_from_inside_each_level),
        WITH_RUN(a_numa_cell_with_stray_pages_is_unresolved),
        WITH_RUN(nodes_give_a_median_and_name_the_outlier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
