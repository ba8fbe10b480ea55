/* Plants faults in noise, and counts the misses and the false alarms. */
#include "tests/analysis/fleet/trials.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/history/stretches.h"
#include "fit/fleet.h"
#include "suites/suites.h"

#define USUAL_REACH 0.05

static const char *const keys[] = {"cpu.fp64.peak",    "cpu.fp32.peak",    "cpu.l1.bandwidth",
                                   "cpu.l2.bandwidth", "cpu.l3.bandwidth", "cpu.dram.bandwidth",
                                   "cpu.stream.triad", "cpu.dram.latency"};
enum { KEYS = G_N_ELEMENTS(keys) };

double random_normal(GRand *random)
{
    double radius = sqrt(-2 * log(1 - g_rand_double(random)));
    return radius * cos(2 * G_PI * g_rand_double(random));
}

static Machine *new_job(int nodes)
{
    Machine *job = machine_new("job", suites_vocabulary);
    for (int node = 0; node < nodes; node++)
        for (int k = 0; k < KEYS; k++)
            machine_add(job, key_of("%s@node=%d", keys[k], node),
                        (Figure){.unit = vocabulary_find(suites_vocabulary, keys[k]).row->unit,
                                 .verdict = VERDICT_STABLE,
                                 .has_range = true});
    return job;
}

static bool is_planted(FleetTrial trial, int node, const char *key)
{
    return node < trial.slow && g_str_has_prefix(key, keys[trial.is_one_figure ? 0 : node % KEYS]);
}

static void measure(Machine *job, FleetTrial trial, GRand *random)
{
    for (guint i = 0; i < job->figures->len; i++) {
        Figure *figure = job->figures->pdata[i];
        double factor = exp(trial.reach > 0 ? trial.reach : USUAL_REACH);
        double fault = is_planted(trial, (int)i / KEYS, figure->key) ? trial.fault : 0;
        figure->value = (1 + trial.scatter * random_normal(random)) *
                        (figure->unit == UNIT_SECONDS ? 1 + fault : 1 - fault);
        figure->low = figure->value / factor;
        figure->high = figure->value * factor;
    }
}

Tally try_fleets(FleetTrial trial, guint32 seeds)
{
    Tally tally = {0};
    g_autoptr(Machine) job = new_job(trial.nodes);
    for (guint32 seed = 1; seed <= seeds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        measure(job, trial, random);
        g_autoptr(Fleet) fleet = fleet_new(&(const Machine *){job}, 1, NULL);
        int found = 0, wrong = 0;
        for (guint i = 0; i < fleet->scores->len; i++) {
            const Score *score = fleet->scores->pdata[i];
            bool is_real =
                is_planted(trial, (int)strtol(score->member->name, NULL, 10), score->distribution->key);
            found += score->standing == STANDING_SLOW && is_real;
            wrong += score->standing == STANDING_SLOW && !is_real;
        }
        tally.planted += trial.slow;
        tally.missed += trial.slow - found;
        tally.false_alarms += wrong > 0;
    }
    return tally;
}

static GArray *nights(HistoryTrial trial, GRand *random)
{
    GArray *observations = g_array_new(FALSE, FALSE, sizeof(Observation));
    int first = trial.runs - trial.runs_after;
    double mood = random_normal(random);
    for (int run = 0; run < trial.runs; run++) {
        mood = trial.correlation * mood +
               sqrt(1 - trial.correlation * trial.correlation) * random_normal(random);
        double value = (1 + trial.noise * mood) * (run >= first ? 1 + trial.change : 1);
        if (g_rand_double(random) < trial.odd_share &&
            (trial.runs_after == 0 || (run != first && run != first - 1)))
            value *= g_rand_double_range(random, 0.5, 0.9);
        Observation observation = {log(value), USUAL_REACH, (guint)run, false};
        g_array_append_val(observations, observation);
    }
    return observations;
}

Tally try_histories(HistoryTrial trial, guint32 seeds)
{
    Tally tally = {0};
    for (guint32 seed = 1; seed <= seeds; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GArray) observations = nights(trial, random);
        double noise = 0;
        g_autoptr(GArray) stretches = stretches_find(observations, &noise);
        int planted = trial.runs_after > 0, nearest = trial.runs;
        for (guint i = 1; i < stretches->len; i++)
            nearest = MIN(nearest, abs((int)g_array_index(stretches, Stretch, i).first -
                                       (trial.runs - trial.runs_after)));
        tally.planted += planted;
        tally.missed += planted && stretches->len == 1;
        tally.misdated += planted && stretches->len > 1 && nearest > 0;
        tally.false_alarms += (int)stretches->len - 1 > planted;
    }
    return tally;
}
