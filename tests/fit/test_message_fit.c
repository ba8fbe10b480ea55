/* The segmented fit, the classes of growth and the MPI suite's keys, on made-up times. */
#include "fit/growth.h"
#include "fit/message_fit.h"
#include "suites/mpi/fit_mpi.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

static const Segments three = {{{0, 1e-6, 2e9}, {2048, 3e-6, 6e9}, {131072, 15e-6, 12e9}}, 3};

/* 0 B and the powers of two to 16 MiB, each off by up to `noise`. */
static Curve *times_of(const Segments *truth, double noise)
{
    Curve *times = curve_new(UNIT_BYTES, UNIT_SECONDS);
    for (int power = -1; power <= 24; power++) {
        double bytes = power < 0 ? 0 : exp2(power);
        curve_add(times, bytes, segments_seconds(truth, bytes) * (1 + noise * sin(power * 2.4)));
    }
    return times;
}

static MessageFit fit_of(const Curve *times, int most_segments)
{
    MessageFit fit;
    assert_true(message_fit(times, most_segments, &fit));
    return fit;
}

static void recovers_segments_through_noise(void **state)
{
    for (int percent = 0; percent <= 1; percent++) {
        g_autoptr(Curve) times = times_of(&three, percent / 100.0);
        MessageFit fit = fit_of(times, MOST_SEGMENTS);
        assert_int_equal(fit.segments.count, 3);
        for (int i = 0; i < 3; i++) {
            assert_near(fit.segments.segments[i].from, three.segments[i].from, 0);
            assert_near(fit.segments.segments[i].latency, three.segments[i].latency, percent ? 0.05 : 1e-6);
            assert_near(fit.segments.segments[i].bandwidth, three.segments[i].bandwidth,
                        percent ? 0.05 : 1e-6);
        }
        assert_true(fit.median_error < 0.015);
        assert_true(fit_of(times, 1).median_error > 0.05);
    }
}

static void adds_no_break_to_a_noisy_line(void **state)
{
    g_autoptr(Curve) times = times_of(&(Segments){{{0, 2e-6, 5e9}}, 1}, 0.04);
    assert_int_equal(fit_of(times, MOST_SEGMENTS).segments.count, 1);
}

static void leaves_the_judged_size_out(void **state)
{
    g_autoptr(Curve) times = times_of(&(Segments){{{0, 2e-6, 5e9}}, 1}, 0);
    g_array_index(times->points, Point, 12).y *= 2;
    assert_near(fit_of(times, 1).worst_error, 0.5, 1e-6);
}

static void keeps_parameters_and_segments_in_bounds(void **state)
{
    for (int shape = 0; shape < 4; shape++) {
        g_autoptr(Curve) times = curve_new(UNIT_BYTES, UNIT_SECONDS);
        for (int i = 1; i <= 40; i++) {
            const double falling = 1.0 / i, flat = 1, convex = i * i, stairs = exp2(floor(i / 2.0));
            curve_add(times, 100 * i, (double[]){falling, flat, convex, stairs}[shape] * 1e-6);
        }
        Segments fit = fit_of(times, 99).segments;
        assert_in_range(fit.count, 1, MOST_SEGMENTS);
        for (int i = 0; i < fit.count; i++) {
            const Segment *segment = &fit.segments[i];
            assert_true(segment->latency >= 0 && segment->bandwidth > 0 && isfinite(segment->bandwidth));
            assert_true((i + 1 < fit.count ? segment[1].from : 4100) - fmax(segment->from, 100) >= 300);
        }
    }
}

static void needs_three_times_and_takes_thousands(void **state)
{
    g_autoptr(Curve) times = curve_new(UNIT_BYTES, UNIT_SECONDS);
    MessageFit fit;
    for (int i = 0; i < 5000; i++) {
        if (i <= 3)
            assert_int_equal(message_fit(times, 1, &fit), i == 3);
        curve_add(times, i, 1e-6 + i / 1e9);
    }
    assert_near(fit_of(times, 1).segments.segments[0].bandwidth, 1e9, 1e-6);
}

static void finds_the_half_bandwidth_size(void **state)
{
    assert_near(message_half_bandwidth_size(&three), 15e-6 * 12e9, 1e-9);
    assert_near(message_half_bandwidth_size(&(Segments){{{0, 1e-6, 20e9}, {1e6, 0, 8e9}}, 2}), 5000, 1e-9);
    assert_near(message_half_bandwidth_size(&(Segments){{{0, 1e-6, 1e9}, {4096, 0, 8e9}}, 2}), 4096, 0);
}

static Growth class_of(int counts, double constant, double per_doubling, double per_rank)
{
    g_autoptr(Curve) times = curve_new(UNIT_COUNT, UNIT_SECONDS);
    const char *text = NULL;
    for (int i = 1; i <= counts; i++)
        curve_add(times, exp2(i),
                  (constant + per_doubling * i + per_rank * exp2(i)) * (1 + 0.03 * sin(i * 2.4)));
    return growth_of(times, &text);
}

static void classes_growth_only_when_it_can_tell(void **state)
{
    assert_int_equal(class_of(6, 1, 0, 0), GROWTH_CONSTANT);
    assert_int_equal(class_of(6, 0, 1, 0), GROWTH_LOGARITHMIC);
    assert_int_equal(class_of(4, 2, 1, 0), GROWTH_LOGARITHMIC);
    assert_int_equal(class_of(6, -1, 0, 1), GROWTH_LINEAR);
    assert_int_equal(class_of(3, 0, 0, 1), GROWTH_UNRESOLVED);
    assert_int_equal(class_of(6, 7, -1, 0), GROWTH_UNRESOLVED);
}

static void add_series(SeriesList *list, const char *test, int ranks, double largest, double cpu_share)
{
    g_autoptr(Curve) times = times_of(&three, 0);
    for (guint i = 0; i < times->points->len && curve_point(times, i).x <= largest; i++) {
        Series *series = series_new();
        series->device = "mpi";
        series->group = "inter";
        series->test = test;
        series->ranks = ranks;
        series->size = curve_point(times, i).x;
        /* One lucky sample and one disturbed one among eight. */
        for (int sample = 0; sample < 8; sample++) {
            Timing timing = {curve_point(times, i).y * (sample == 0   ? 0.5
                                                        : sample == 1 ? 9
                                                                      : 1),
                             0, cpu_share, 0};
            g_array_append_val(series->timings, timing);
        }
        g_ptr_array_add(list, series);
    }
}

static void counts_a_ring_per_node_in_both_directions(void **state)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    add_series(list, "pingpong", 0, INFINITY, 1);
    add_series(list, "ring", 1, INFINITY, 1);
    add_series(list, "ring", 4, INFINITY, 0.5);
    fit_mpi(machine, list);
    assert_near(machine_value(machine, key_of("mpi.inter.latency")), 1e-6, 1e-6);
    assert_near(machine_value(machine, key_of("mpi.inter.bandwidth")), 12e9, 1e-6);
    assert_near(machine_value(machine, key_of("mpi.inter.ring.bandwidth")), 8 * 12e9, 1e-6);
    assert_near(machine_value(machine, key_of("mpi.inter.ring.segment2.bandwidth@ranks=4")), 8 * 6e9, 1e-6);
    assert_near(machine_value(machine, key_of("mpi.inter.ring.bandwidth@ranks=1")), 2 * 12e9, 1e-6);
    assert_int_equal(machine_figure(machine, key_of("mpi.inter.bandwidth"))->verdict, VERDICT_STABLE);
    assert_int_equal(machine_figure(machine, key_of("mpi.inter.ring.bandwidth"))->verdict, VERDICT_NOISY);
    assert_null(machine_figure(machine, key_of("mpi.intra.latency")));
}

static void small_messages_leave_the_bandwidth_unresolved(void **state)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    add_series(list, "pingpong", 0, 256, 1);
    fit_mpi(machine, list);
    assert_int_equal(machine_figure(machine, key_of("mpi.inter.latency"))->verdict, VERDICT_STABLE);
    assert_int_equal(machine_figure(machine, key_of("mpi.inter.bandwidth"))->verdict, VERDICT_UNRESOLVED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recovers_segments_through_noise),
        cmocka_unit_test(adds_no_break_to_a_noisy_line),
        cmocka_unit_test(leaves_the_judged_size_out),
        cmocka_unit_test(keeps_parameters_and_segments_in_bounds),
        cmocka_unit_test(needs_three_times_and_takes_thousands),
        cmocka_unit_test(finds_the_half_bandwidth_size),
        cmocka_unit_test(classes_growth_only_when_it_can_tell),
        cmocka_unit_test(counts_a_ring_per_node_in_both_directions),
        cmocka_unit_test(small_messages_leave_the_bandwidth_unresolved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
