/* The MPI fit where T = L + n/B is a poor guide: empty messages and flat stretches. */
#include "model/reading.h"
#include "model/segments.h"
#include "plots/summary.h"
#include "suites/mpi/fit_mpi.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

/* A ping-pong on the powers of two from `smallest` to 16 MiB, and on 0 B. */
static Machine *fitted(const Segments *truth, double empty_seconds, int smallest)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    for (int bytes = 0; bytes <= 1 << 24; bytes = bytes ? 2 * bytes : smallest) {
        Series *series = series_new();
        series->device = "mpi";
        series->group = "intra";
        series->test = "pingpong";
        series->size = bytes;
        Timing timing = {bytes ? segments_seconds(truth, bytes) : empty_seconds, 0, 1, 0};
        for (int sample = 0; sample < 3; sample++)
            g_array_append_val(series->timings, timing);
        g_ptr_array_add(list, series);
    }
    Machine *machine = machine_new("test", suites_vocabulary);
    fit_mpi(machine, list);
    return machine;
}

static void a_fast_empty_message_does_not_set_the_latency(void **state)
{
    g_autoptr(Machine) machine = fitted(&(Segments){{{0, 2.4e-6, 10e9}}, 1}, 0.45e-6, 1);
    assert_near(machine_value(machine, key_of("mpi.intra.latency")), 2.4e-6, 1e-6);
    assert_near(machine_value(machine, key_of("mpi.intra.line.latency")), 2.4e-6, 1e-6);
    assert_near(curve_point(machine_curve(machine, key_of("mpi.intra.time")), 0).y, 0.45e-6, 1e-9);
}

static void the_empty_message_counts_when_the_next_is_large(void **state)
{
    g_autoptr(Machine) machine = fitted(&(Segments){{{0, 1e-6, 1e9}}, 1}, 1e-6, 65536);
    const Figure *latency = machine_figure(machine, key_of("mpi.intra.latency"));
    assert_near(latency->value, 1e-6, 1e-6);
    assert_int_equal(latency->verdict, VERDICT_STABLE);
}

static void a_flat_segment_shows_no_bandwidth(void **state)
{
    Segments truth = {{{0, 2e-6, INFINITY}, {4096, 3e-6, 10e9}}, 2};
    g_autoptr(Machine) machine = fitted(&truth, 2e-6, 1);
    const Figure *flat = machine_figure(machine, key_of("mpi.intra.segment1.bandwidth"));
    assert_true(segment_is_flat(flat) && flat->value > 0 && isfinite(flat->value));
    assert_false(segment_is_flat(machine_figure(machine, key_of("mpi.intra.segment2.bandwidth"))));

    g_autofree char *text = NULL;
    size_t bytes = 0;
    FILE *out = open_memstream(&text, &bytes);
    g_autoptr(Summary) summary = summary_of(machine);
    summary_print(summary, out);
    fclose(out);
    assert_true(g_regex_match_simple("from 0 B +2.00 us +flat", text, 0, 0));
    assert_true(g_regex_match_simple("from 4 KiB +3.00 us +10.0 GB/s", text, 0, 0));
}

static void add_ring(Machine *machine, int ranks, double bandwidth, Verdict verdict)
{
    const char *const stems[] = {"mpi.inter.ring", "mpi.inter.ring.segment1"};
    for (size_t i = 0; i < G_N_ELEMENTS(stems); i++) {
        machine_add(machine, key_of("%s.latency@ranks=%d", stems[i], ranks), (Figure){.value = 1e-6});
        machine_add(machine, key_of("%s.bandwidth@ranks=%d", stems[i], ranks),
                    (Figure){.value = bandwidth, .verdict = verdict});
    }
    machine_add(machine, key_of("mpi.inter.ring.segment1.from@ranks=%d", ranks), (Figure){0});
}

static void a_flat_segment_does_not_swamp_an_interpolation(void **state)
{
    g_autoptr(Machine) machine = machine_new("test", suites_vocabulary);
    add_ring(machine, 2, 1e13, VERDICT_UNRESOLVED);
    add_ring(machine, 4, 10e9, VERDICT_STABLE);
    Reading latency, bandwidth;
    assert_true(reading_of_segment(machine, "mpi.inter.ring", 3, 1000, &latency, &bandwidth, NULL));
    assert_near(bandwidth.value, 20e9, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_empty_message_does_not_set_the_latency),
        cmocka_unit_test(the_empty_message_counts_when_the_next_is_large),
        cmocka_unit_test(a_flat_segment_shows_no_bandwidth),
        cmocka_unit_test(a_flat_segment_does_not_swamp_an_interpolation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
