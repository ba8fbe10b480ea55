/* The sampler over a scripted seam, read back as the fit reads it. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "drivers/harness/sampler.h"
#include "fit/ceiling.h"
#include "fit/samples.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

/* Scripted times are hours, so that the real clock never decides when the budget ends. */
#define SAMPLE 3600.0

typedef struct {
    double seconds_per_iteration;
    int calls, slow_first_calls, fails_at;
    double spent, cpu_share;
} Script;

static double run_script(void *context, uint64_t iterations, Failure *failure)
{
    Script *script = context;
    if (++script->calls == script->fails_at) {
        *failure = (Failure){STATUS_FAILED, "scripted failure"};
        return -1;
    }
    double seconds = (double)iterations * script->seconds_per_iteration *
                     (script->calls <= script->slow_first_calls ? 50 : 1);
    script->spent += seconds;
    return seconds;
}

static Conditions observe_script(void *context)
{
    return (Conditions){.clock_hz = 2, .cpu_share = ((const Script *)context)->cpu_share};
}

static Case scripted(Script *script, int contest)
{
    return (Case){.label = {.test = "scripted", .kernel = "say \"hi\"\\\n", .threads = 2, .bytes = 1000},
                  .run = run_script,
                  .observe = observe_script,
                  .context = script,
                  .contest = contest};
}

static Samples *sample(Case *cases, size_t count, Schedule schedule, Failure *failure)
{
    Team team;
    team_start(&team, TEAM_ONE_THREAD, NULL, NULL);
    g_autoptr(FILE) file = tmpfile();
    Writer writer = {.file = file, .path = "scripted", .host = team.host};
    fputs("{\"record\":\"header\",\"format\":\"rafter-samples\",\"version\":1,\"suite\":\"test\"}\n", file);
    schedule.sample_seconds = SAMPLE;
    schedule.samples_per_visit = 3;
    *failure = (Failure){.status = STATUS_DONE};
    bool ok = sampler_run(cases, count, &schedule, &team, &writer, failure);
    assert_int_equal(ok, failure->status == STATUS_DONE);
    rewind(file);
    Samples *samples = samples_new(suites_vocabulary);
    assert_true(samples_add_stream(samples, file, "scripted", NULL));
    return samples;
}

static void samples_have_the_asked_length_and_fill_the_budget(void **state)
{
    Script script = {.seconds_per_iteration = SAMPLE / 1000, .slow_first_calls = 3, .cpu_share = 1};
    Case item = scripted(&script, 0);
    Failure failure;
    g_autoptr(Samples) samples = sample(&item, 1, (Schedule){.seconds = 200 * SAMPLE}, &failure);
    assert_int_equal(item.iterations, 1000);
    assert_near(script.spent, 200 * SAMPLE, 0.02);
    Series *series = samples->series->pdata[0];
    assert_string_equal(series->kernel, "say \"hi\"\\\n");
    Figure figure = ceiling_of(samples->known, series, MEASURE_BYTES);
    assert_near(figure.value, 1000 / script.seconds_per_iteration, 1e-6);
    assert_near(figure.per_cycle, figure.value / 2 / 2, 1e-6);
    assert_int_equal(figure.verdict, VERDICT_STABLE);
}

static void losers_and_costly_cases_get_fewer_visits(void **state)
{
    Script scripts[] = {{.seconds_per_iteration = SAMPLE / 100},
                        {.seconds_per_iteration = SAMPLE / 50},
                        {.seconds_per_iteration = SAMPLE * 200}};
    Case cases[] = {scripted(&scripts[0], 1), scripted(&scripts[1], 1), scripted(&scripts[2], 0)};
    Failure failure;
    g_autoptr(Samples) samples = sample(cases, 3, (Schedule){.seconds = 5000 * SAMPLE}, &failure);
    assert_int_equal(samples->series->len, 3);
    assert_true(cases[1].visits > 5 && cases[0].visits > 4 * cases[1].visits);
    assert_true(cases[2].visits > 5 && cases[0].visits > 4 * cases[2].visits);
}

static void cheap_cases_get_visits_between_costly_ones_that_use_up_the_budget(void **state)
{
    Script cheap = {.seconds_per_iteration = SAMPLE / 100}, costly = {.seconds_per_iteration = SAMPLE * 200};
    Case cases[] = {scripted(&cheap, 0), scripted(&costly, 0), scripted(&costly, 0)};
    cases[2].insists = true;
    Failure failure;
    g_autoptr(Samples) samples =
        sample(cases, 3, (Schedule){.seconds = SAMPLE, .least_visits = 2, .rests_settled = true}, &failure);
    assert_int_equal(cases[1].visits, 1);
    assert_int_equal(cases[2].visits, 2);
    const GArray *own = ((const Series *)samples->series->pdata[0])->timings,
                 *last = ((const Series *)samples->series->pdata[2])->timings;
    assert_true(cases[0].visits > 30);
    assert_true(g_array_index(own, Timing, 30).visit < g_array_index(last, Timing, 0).visit);
    assert_true(g_array_index(own, Timing, own->len - 1).visit >
                g_array_index(last, Timing, last->len - 1).visit);
}

static void the_least_and_most_visits_outrank_the_budget(void **state)
{
    Script script = {.seconds_per_iteration = SAMPLE};
    Case item = scripted(&script, 0);
    Failure failure;
    samples_free(sample(&item, 1, (Schedule){.seconds = 1, .least_visits = 4}, &failure));
    assert_int_equal(item.visits, 4);
    item = scripted(&script, 0);
    samples_free(sample(&item, 1, (Schedule){.seconds = 1e12, .most_visits = 6}, &failure));
    assert_int_equal(item.visits, 6);
}

static void a_failure_stops_the_sampler_and_keeps_the_samples(void **state)
{
    Script script = {.seconds_per_iteration = SAMPLE, .fails_at = 20};
    Case item = scripted(&script, 0);
    Failure failure;
    g_autoptr(Samples) samples = sample(&item, 1, (Schedule){.seconds = 1e12}, &failure);
    assert_string_equal(failure.message, "scripted failure");
    assert_true(((const Series *)samples->series->pdata[0])->timings->len >= 9);
    assert_true(samples->known->partial);
}

static void even_timings_on_a_shared_cpu_are_noisy(void **state)
{
    Script script = {.seconds_per_iteration = SAMPLE / 10, .cpu_share = 0.5};
    Case item = scripted(&script, 0);
    Failure failure;
    g_autoptr(Samples) samples = sample(&item, 1, (Schedule){.seconds = 100 * SAMPLE}, &failure);
    Figure figure = ceiling_of(samples->known, samples->series->pdata[0], MEASURE_BYTES);
    assert_int_equal(figure.verdict, VERDICT_NOISY);
    assert_non_null(strstr(figure.reason, "other work"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_have_the_asked_length_and_fill_the_budget),
        cmocka_unit_test(losers_and_costly_cases_get_fewer_visits),
        cmocka_unit_test(cheap_cases_get_visits_between_costly_ones_that_use_up_the_budget),
        cmocka_unit_test(the_least_and_most_visits_outrank_the_budget),
        cmocka_unit_test(a_failure_stops_the_sampler_and_keeps_the_samples),
        cmocka_unit_test(even_timings_on_a_shared_cpu_are_noisy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
