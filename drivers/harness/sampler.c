/* Calibrates, schedules and records samples. Every decision uses times that all processes agreed on, and
 * the time budget counts the seconds spent in the seam, so a scripted seam gives a fixed schedule. */
#include "drivers/harness/sampler.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A case this much slower than its contest's leader is unlikely to hold the roof. */
#define TRAILING_RATIO 0.85
#define TRAILING_SHARE 0.15
/* A case has settled when this many visits have come this close to its best. */
#define SETTLING_VISITS 4
#define SETTLING_RATIO 1.015
#define SETTLED_SHARE 0.2
#define GOLDEN_RATIO 0.618033988749895
/* A cheap case's visit takes no more than this many times its samples' length. */
#define CHEAP_VISIT_FACTOR 6
#define LEAST_CHEAP_VISITS 12
/* An iteration of this many samples averages over the moods of a core. */
#define SUFFICIENT_ITERATION 64
#define INTERLUDE_SHARE 0.15
#define MOST_INTERLUDE_SAMPLES 400
/* Stops calibration on a seam that takes no time. */
#define MOST_ITERATIONS 1e12

/* One process's timings from one visit. */
typedef struct {
    char host[HOST_NAME_BYTES];
    bool leads_node;
    double seconds[MOST_SAMPLES_PER_VISIT], clock_hz[MOST_SAMPLES_PER_VISIT],
        cpu_share[MOST_SAMPLES_PER_VISIT];
} Visit;

typedef struct {
    const Schedule *schedule;
    const Team *team;
    Writer *writer;
    Failure *failure;
    Visit *gathered; /* one per process, on rank 0 */
    double *leaders; /* each contest's best rate */
    double seam_seconds, started, most_emphasis;
    size_t interlude_position;
} Sampler;

static void record_if_set(Writer *writer, const char *name, double value)
{
    if (value != 0)
        record_number(writer, name, value);
}

void case_label_add(CaseLabel *label, const char *name, double value)
{
    int unused = 0;
    while (label->parameters[unused].name)
        if (++unused == CASE_PARAMETERS)
            abort();
    label->parameters[unused].name = name;
    label->parameters[unused].value = value;
}

int record_case(Writer *writer, const CaseLabel *label)
{
    record_begin(writer, "case", NULL);
    record_number(writer, "id", ++writer->cases);
    record_text(writer, "test", label->test);
    record_text(writer, "device", label->device);
    record_text(writer, "group", label->group);
    record_text(writer, "kernel", label->kernel);
    record_text(writer, "isa", label->isa);
    record_text(writer, "precision", label->precision);
    record_text(writer, "variant", label->variant);
    record_if_set(writer, "threads", label->threads);
    record_if_set(writer, "ranks", label->ranks);
    record_if_set(writer, "size", (double)label->size);
    record_if_set(writer, "flops", label->flops);
    record_if_set(writer, "bytes", label->bytes);
    record_if_set(writer, "traffic", label->traffic);
    record_if_set(writer, "operations", label->operations);
    for (int i = 0; i < CASE_PARAMETERS && label->parameters[i].name; i++)
        record_number(writer, label->parameters[i].name, label->parameters[i].value);
    record_end(writer);
    return writer->cases;
}

/* Sets `own` to this process's time and returns the slowest process's, or a negative number on failure. */
static double run_together(Sampler *sampler, const Case *item, uint64_t iterations, double *own)
{
    *own = item->run(item->context, iterations, sampler->failure);
    bool ok = *own >= 0 && writer_check(sampler->writer, sampler->failure);
    double slowest = team_maximum(sampler->team, TEAM_WORLD, ok ? *own : INFINITY);
    if (isinf(slowest)) {
        team_agree(sampler->team, ok, sampler->failure);
        return -1;
    }
    sampler->seam_seconds += slowest;
    return slowest;
}

static double sample_length(const Sampler *sampler, const Case *item)
{
    return sampler->schedule->sample_seconds * fmax(1, item->sample_factor);
}

static uint64_t iterations_for(double target_seconds, double seconds_per_iteration)
{
    return (uint64_t)fmax(1, fmin(round(target_seconds / seconds_per_iteration), MOST_ITERATIONS));
}

/* Grows the count until a run is long enough to scale from. This also warms the case up. */
static bool calibrate(Sampler *sampler, Case *item)
{
    double target = sample_length(sampler, item), own = 0;
    for (uint64_t iterations = 1;; iterations *= 8) {
        double seconds = run_together(sampler, item, iterations, &own);
        if (seconds < 0)
            return false;
        if (seconds >= target / 8 || (double)iterations >= MOST_ITERATIONS) {
            item->iterations = iterations_for(target, seconds / (double)iterations);
            return true;
        }
    }
}

static void record_visit(Sampler *sampler, const Case *item, const Visit *mine, size_t samples)
{
    const Team *team = sampler->team;
    const Visit *visits = mine;
    int count = 1;
    if (sampler->schedule->every_node) {
        team_gather(team, TEAM_WORLD, mine, sizeof *mine, sampler->gathered);
        visits = sampler->gathered;
        count = team->size[TEAM_WORLD];
    }
    for (int i = 0; i < count && team->rank[TEAM_WORLD] == 0; i++) {
        if (!visits[i].leads_node)
            continue;
        record_begin(sampler->writer, "sample", visits[i].host);
        record_number(sampler->writer, "case", item->id);
        record_number(sampler->writer, "iterations", (double)item->iterations);
        record_numbers(sampler->writer, "seconds", visits[i].seconds, samples);
        if (item->observe) {
            record_numbers(sampler->writer, "clock", visits[i].clock_hz, samples);
            record_numbers(sampler->writer, "cpu_share", visits[i].cpu_share, samples);
        }
        record_end(sampler->writer);
    }
}

static bool warm_up(Sampler *sampler, const Case *item, uint64_t already_run)
{
    uint64_t iterations = item->iterations / 4 + 1;
    if (iterations < (uint64_t)item->warm_up_iterations)
        iterations = (uint64_t)item->warm_up_iterations;
    double own = 0;
    return item->stays_warm || iterations <= already_run ||
           run_together(sampler, item, iterations - already_run, &own) >= 0;
}

static double best_rate(const Case *item)
{
    return (item->label.bytes > 0 ? item->label.bytes : item->label.flops) / item->best_seconds;
}

static bool visit(Sampler *sampler, Case *item)
{
    const Schedule *schedule = sampler->schedule;
    double began = sampler->seam_seconds;
    bool first = item->id == 0;
    if (first) {
        item->id = record_case(sampler->writer, &item->label);
        item->best_seconds = INFINITY;
        /* Cases that earn alike then fall due in different rounds, and do not share one moment's noise. */
        item->credit = fmod(item->id * GOLDEN_RATIO, 1);
        if (!calibrate(sampler, item))
            return false;
    }
    if (item->ready)
        sampler->seam_seconds += team_maximum(sampler->team, TEAM_WORLD, item->ready(item->context));
    if (!warm_up(sampler, item, first))
        return false;
    double best_before = item->best_seconds, best_now = INFINITY;

    Visit mine = {.leads_node = sampler->team->rank[TEAM_NODE] == 0};
    memcpy(mine.host, sampler->team->host, sizeof mine.host);
    size_t samples = (size_t)fmin(schedule->samples_per_visit, MOST_SAMPLES_PER_VISIT);
    for (size_t i = 0; i < samples; i++) {
        double slowest = run_together(sampler, item, item->iterations, &mine.seconds[i]);
        if (slowest < 0)
            return false;
        if (!schedule->every_node)
            mine.seconds[i] = slowest;
        if (item->observe) {
            Conditions conditions = item->observe(item->context);
            /* Further digits would only make the file longer. */
            mine.clock_hz[i] = round(conditions.clock_hz);
            mine.cpu_share[i] = ceil(fmin(conditions.cpu_share, 1) * 100) / 100;
        }
        best_now = fmin(best_now, slowest / (double)item->iterations);
        item->best_seconds = fmin(best_before, best_now);
        if (item->best_seconds > LONG_ITERATION * sample_length(sampler, item))
            samples = (size_t)fmin((double)samples, fmax((double)i + 1, LONG_ITERATION_SAMPLES));
    }
    record_visit(sampler, item, &mine, samples);
    if (best_now * SETTLING_RATIO < best_before)
        item->confirmations = 0;
    item->confirmations += best_now <= best_before * SETTLING_RATIO;

    /* A disturbed calibration would otherwise leave the samples too short for good. */
    item->iterations = iterations_for(sample_length(sampler, item), item->best_seconds);
    double spent = sampler->seam_seconds - began;
    item->visit_seconds = first ? spent : fmin(item->visit_seconds, spent);
    item->visits++;
    if (item->contest > 0)
        sampler->leaders[item->contest] = fmax(sampler->leaders[item->contest], best_rate(item));
    return true;
}

static bool is_trailing(const Sampler *sampler, const Case *item)
{
    return item->contest > 0 && best_rate(item) < TRAILING_RATIO * sampler->leaders[item->contest];
}

/* The part of a visit that a case earns per round. The square root is a compromise between equal time
 * and equal visits for cheap and costly cases. */
static double earnings(const Sampler *sampler, const Case *item)
{
    double cheap_visit = sampler->schedule->sample_seconds * (sampler->schedule->samples_per_visit + 1);
    bool rests = sampler->schedule->rests_settled && item->confirmations >= SETTLING_VISITS;
    return fmin(1, sqrt(cheap_visit / item->visit_seconds)) * (rests ? SETTLED_SHARE : 1) *
           (is_trailing(sampler, item) ? TRAILING_SHARE : 1) * fmax(1, item->emphasis) /
           sampler->most_emphasis;
}

static bool time_is_up(const Sampler *sampler)
{
    double wall = team_maximum(sampler->team, TEAM_WORLD, team_seconds() - sampler->started);
    return fmax(wall, sampler->seam_seconds) >= sampler->schedule->seconds;
}

static bool is_due(const Sampler *sampler, Case *item)
{
    if (item->visits == 0)
        return true;
    item->credit += earnings(sampler, item);
    if (item->credit < 1)
        return false;
    item->credit -= 1;
    return true;
}

static bool is_cheap(const Sampler *sampler, const Case *item)
{
    const Schedule *schedule = sampler->schedule;
    return schedule->rests_settled && item->visits > 0 &&
           item->visit_seconds <=
               CHEAP_VISIT_FACTOR * sample_length(sampler, item) * (schedule->samples_per_visit + 1);
}

static bool is_done(const Sampler *sampler, const Case *item)
{
    return sampler->schedule->most_visits && item->visits >= sampler->schedule->most_visits;
}

static bool is_owed(const Sampler *sampler, const Case *item)
{
    int least = is_cheap(sampler, item) ? LEAST_CHEAP_VISITS : sampler->schedule->least_visits;
    bool suffices =
        !item->insists && item->best_seconds > SUFFICIENT_ITERATION * sample_length(sampler, item);
    return item->visits == 0 || (item->visits < least && !suffices && !is_trailing(sampler, item));
}

double interlude_seconds(double visit_seconds, double sample_seconds)
{
    return fmin(INTERLUDE_SHARE * visit_seconds, MOST_INTERLUDE_SAMPLES * sample_seconds);
}

static bool run_interlude(Sampler *sampler, Case *cases, size_t count, double visit_seconds)
{
    double end = sampler->seam_seconds + interlude_seconds(visit_seconds, sampler->schedule->sample_seconds);
    for (size_t passed = 0; passed <= count && sampler->seam_seconds < end; passed++) {
        Case *item = &cases[sampler->interlude_position++ % count];
        if (!is_cheap(sampler, item) || is_done(sampler, item))
            continue;
        passed = 0;
        if (is_due(sampler, item) && !visit(sampler, item))
            return false;
    }
    return true;
}

static bool run_rounds(Sampler *sampler, Case *cases, size_t count)
{
    for (bool unfinished = true, late = false; unfinished;) {
        unfinished = false;
        for (Case *item = cases; item < cases + count; item++) {
            if ((late && !is_owed(sampler, item)) || is_done(sampler, item))
                continue;
            unfinished = true;
            if (!late && !is_due(sampler, item))
                continue;
            double began = sampler->seam_seconds;
            if (!visit(sampler, item) ||
                (sampler->schedule->rests_settled && !is_cheap(sampler, item) &&
                 !run_interlude(sampler, cases, count, sampler->seam_seconds - began)))
                return false;
            late = late || time_is_up(sampler);
        }
    }
    return true;
}

bool sampler_run(Case *cases, size_t count, const Schedule *schedule, const Team *team, Writer *writer,
                 Failure *failure)
{
    int contests = 0;
    double most_emphasis = 1;
    for (size_t i = 0; i < count; i++) {
        contests = cases[i].contest > contests ? cases[i].contest : contests;
        most_emphasis = fmax(most_emphasis, cases[i].emphasis);
    }
    size_t processes = team->rank[TEAM_WORLD] == 0 ? (size_t)team->size[TEAM_WORLD] : 1;
    Sampler sampler = {.schedule = schedule,
                       .team = team,
                       .writer = writer,
                       .failure = failure,
                       .gathered = calloc(processes, sizeof(Visit)),
                       .leaders = calloc((size_t)contests + 1, sizeof(double)),
                       .most_emphasis = most_emphasis,
                       .started = team_seconds()};
    bool allocated = sampler.gathered && sampler.leaders;
    bool ok = team_agree(team, allocated || fail(failure, STATUS_FAILED, "out of memory"), failure) &&
              allocated && run_rounds(&sampler, cases, count);
    free(sampler.gathered);
    free(sampler.leaders);
    return ok;
}
