/* The level fit, on seeded synthetic staircases. */
#include <string.h>

#include "common/records.h"
#include "fit/audit.h"
#include "fit/levels.h"
#include "fit/staircase.h"
#include "suites/suites.h"
#include "tests/support/unit.h"

#define K 1024.0
#define M (K * K)
enum { SEEDS = 100, SAMPLES = 4 };

/* A made-up machine and how it is swept. */
typedef struct {
    int caches;
    double capacities[MOST_CACHE_LEVELS], rates[MOST_CACHE_LEVELS + 1];
    double reported[MOST_CACHE_LEVELS]; /* all 0 for no topology */
    double smallest, largest, per_octave;
    double sharpness;     /* the power of size with which a cache's hits fade past its end */
    double noise;         /* each size loses up to this part of its rate */
    double slope;         /* the part lost per octave */
    double overhead;      /* in bytes per pass */
    double outlier_share; /* of sizes, which run at half their rate */
    guint32 seed;
} Model;

static const Model usual = {.caches = 3,
                            .capacities = {32 * K, M, 32 * M},
                            .rates = {400e9, 200e9, 80e9, 20e9},
                            .reported = {32 * K, M, 32 * M},
                            .smallest = 2 * K,
                            .largest = 512 * M,
                            .per_octave = 4,
                            .sharpness = 12};
static const char *const level_names[] = {"l1", "l2", "l3", "dram"};

static Model without_topology(Model model)
{
    memset(model.reported, 0, sizeof model.reported);
    return model;
}

static double rate_at(const Model *model, double size)
{
    double rate = model->rates[0];
    for (int k = 0; k < model->caches; k++)
        rate *= pow(model->rates[k + 1] / model->rates[k],
                    1 / (1 + pow(model->capacities[k] / size, model->sharpness)));
    return rate * pow(1 - model->slope, log2(size / model->smallest)) * size / (size + model->overhead);
}

static void add_kernel(GPtrArray *list, const Model *model, const CrewCaches *crew, const char *kernel,
                       double factor)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(model->seed + g_str_hash(kernel));
    for (int i = 0; i <= model->per_octave * log2(model->largest / model->smallest); i++) {
        Series *series = series_new();
        series->test = "bandwidth";
        series->device = "cpu";
        series->kernel = kernel;
        series->threads = 1;
        series->crew = crew;
        series->size = series->bytes = round(model->smallest * exp2(i / model->per_octave));
        double rate = factor * rate_at(model, series->size) * (1 - model->noise * g_rand_double(random));
        Timing timing = {.seconds =
                             series->bytes / rate * (g_rand_double(random) < model->outlier_share ? 2 : 1)};
        for (int k = 0; k < SAMPLES; k++)
            g_array_append_val(series->timings, timing);
        g_ptr_array_add(list, series);
    }
}

static CrewCaches crew_of(const Model *model)
{
    CrewCaches crew = {.device = "cpu", .group = "", .threads = 1, .is_whole = true};
    for (; crew.levels < MOST_CACHE_LEVELS && model->reported[crew.levels] > 0; crew.levels++) {
        crew.cache_bytes[crew.levels] = model->reported[crew.levels];
        crew.cache_instances[crew.levels] = 1;
    }
    return crew;
}

static GPtrArray *sweep_of(const Model *model, const CrewCaches *crew)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)series_free);
    add_kernel(list, model, crew, "copy", 0.6);
    add_kernel(list, model, crew, "load", 1);
    return list;
}

static Machine *fit_list(const SeriesList *list)
{
    Machine *machine = machine_new("model", suites_vocabulary);
    fit_levels(machine, list);
    return machine;
}

static Machine *fit_model(Model model)
{
    CrewCaches crew = crew_of(&model);
    g_autoptr(GPtrArray) list = sweep_of(&model, &crew);
    return fit_list(list);
}

static Figure figure_of(const Machine *machine, const char *level, const char *what)
{
    const Figure *figure = machine_figure(machine, key_of("cpu.%s.%s", level, what));
    assert_non_null(figure);
    return figure ? *figure : (Figure){.value = NAN};
}

static bool has_reason(Figure figure, const char *text)
{
    return figure.reason && strstr(figure.reason, text);
}

static bool has_note(const Machine *machine, const char *text)
{
    for (guint i = 0; i < machine->notes->len; i++)
        if (strstr(machine->notes->pdata[i], text))
            return true;
    return false;
}

static void assert_recovers(Model model, double rate_tolerance, double size_tolerance)
{
    g_autoptr(Machine) machine = fit_model(model);
    for (int k = 0; k < 4; k++)
        assert_near(figure_of(machine, level_names[k], "bandwidth").value, model.rates[k], rate_tolerance);
    for (int k = 0; k < 3; k++) {
        assert_near(figure_of(machine, level_names[k], "capacity").value, model.capacities[k],
                    size_tolerance);
        assert_int_not_equal(figure_of(machine, level_names[k], "capacity").source, SOURCE_TOPOLOGY);
    }
    assert_null(machine_figure(machine, key_of("cpu.l4.bandwidth")));
}

static Model random_model(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Model model = usual;
    model.seed = seed;
    model.rates[0] = g_rand_double_range(random, 50e9, 5000e9);
    for (int k = 0; k < model.caches; k++) {
        model.capacities[k] = model.reported[k] =
            k ? model.capacities[k - 1] * g_rand_double_range(random, 8, 40)
              : g_rand_double_range(random, 24 * K, 128 * K);
        model.rates[k + 1] = model.rates[k] * g_rand_double_range(random, 0.2, 0.75);
    }
    model.largest = fmax(256 * M, 12 * model.capacities[2]);
    model.per_octave = g_rand_int_range(random, 3, 8);
    model.sharpness = g_rand_double_range(random, 6, 20);
    model.noise = g_rand_double_range(random, 0, 0.05);
    model.overhead = g_rand_double_range(random, 0, 100);
    return model;
}

static void finds_a_clean_staircase(void **state)
{
    assert_recovers(usual, 0.005, 0.03);
    g_autoptr(Machine) machine = fit_model(usual);
    assert_string_equal(figure_of(machine, "l2", "bandwidth").kernel, "load");
    assert_int_equal(figure_of(machine, "l2", "bandwidth").verdict, VERDICT_STABLE);
    assert_int_equal(figure_of(machine, "l2", "bandwidth").source, SOURCE_MEASURED);
    assert_near(figure_of(machine, "l2", "copy.bandwidth").value, 120e9, 0.005);
    assert_int_equal(machine->notes->len, 0);
}

static void recovers_random_machines(void **state)
{
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        assert_recovers(random_model(seed), 0.06, 0.15);
        assert_recovers(without_topology(random_model(seed)), 0.06, 0.15);
    }
}

static void passes_over_lone_slow_sizes(void **state)
{
    Model model = usual;
    model.outlier_share = 0.06;
    model.per_octave = 7;
    for (model.seed = 0; model.seed < SEEDS / 4; model.seed++)
        assert_recovers(without_topology(model), 0.02, 0.15);
}

static void finds_a_step_of_nine_percent(void **state)
{
    Model model = without_topology(usual);
    model.rates[1] = 0.91 * model.rates[0];
    model.noise = 0.01;
    assert_recovers(model, 0.01, 0.1);
    g_autoptr(Machine) machine = fit_model(model);
    assert_int_equal(figure_of(machine, "l1", "bandwidth").source, SOURCE_INFERRED);
    assert_true(has_note(machine, "inferred"));
}

static void keeps_a_slow_fall_out_of_the_plateau(void **state)
{
    Model model = without_topology(usual);
    model.capacities[1] = 256 * K;
    model.sharpness = 4;
    g_autoptr(Machine) machine = fit_model(model);
    const Curve *plateau = machine_curve(machine, key_of("cpu.l2.plateau"));
    assert_true(rate_at(&model, curve_point(plateau, 1).x) > 0.9 * model.rates[1]);
    assert_near(figure_of(machine, "l2", "bandwidth").value, model.rates[1], 0.03);
}

static void takes_neither_slope_nor_noise_for_a_step(void **state)
{
    Model model = without_topology(usual);
    model.caches = 0;
    model.noise = 0.05;
    for (model.seed = 0; model.seed < SEEDS; model.seed++) {
        model.slope = 0.001 * model.seed;
        g_autoptr(Machine) machine = fit_model(model);
        assert_null(machine_figure(machine, key_of("cpu.l1.bandwidth")));
        assert_int_equal(figure_of(machine, "dram", "bandwidth").verdict, VERDICT_UNRESOLVED);
    }
}

static void finds_steps_on_a_slope(void **state)
{
    Model model = without_topology(usual);
    model.slope = 0.04;
    g_autoptr(Machine) machine = fit_model(model);
    for (int k = 0; k < 3; k++)
        assert_near(figure_of(machine, level_names[k], "capacity").value, model.capacities[k], 0.05);
    assert_null(machine_figure(machine, key_of("cpu.l4.bandwidth")));
}

static void takes_a_merged_boundary_from_the_topology(void **state)
{
    Model model = usual;
    model.rates[1] = model.rates[0];
    model.noise = 0.02;
    g_autoptr(Machine) machine = fit_model(model), inferred = fit_model(without_topology(model));
    Figure capacity = figure_of(machine, "l1", "capacity");
    assert_int_equal(capacity.source, SOURCE_TOPOLOGY);
    assert_int_equal(capacity.verdict, VERDICT_UNRESOLVED);
    assert_near(capacity.value, 32 * K, 0);
    assert_true(has_reason(figure_of(machine, "l1", "bandwidth"), "no step"));
    assert_near(figure_of(machine, "l2", "bandwidth").value, 400e9, 0.02);
    assert_near(figure_of(machine, "l3", "bandwidth").value, 80e9, 0.02);
    assert_null(machine_figure(inferred, key_of("cpu.l3.bandwidth")));
    assert_near(figure_of(inferred, "dram", "bandwidth").value, 20e9, 0.02);
}

static void notes_a_level_that_the_topology_lacks(void **state)
{
    Model model = usual;
    model.reported[1] = 32 * M;
    model.reported[2] = 0;
    g_autoptr(Machine) machine = fit_model(model);
    assert_near(figure_of(machine, "l2", "capacity").value, 32 * M, 0.05);
    assert_true(has_note(machine, "where no cache is reported to end"));
    assert_int_equal(figure_of(machine, "l2", "bandwidth").verdict, VERDICT_NOISY);
}

static void finds_a_last_cache_smaller_than_reported(void **state)
{
    Model model = usual;
    model.reported[2] = 256 * M;
    model.capacities[2] = 12 * M;
    model.largest = 2048 * M;
    assert_recovers(model, 0.01, 0.05);
    g_autoptr(Machine) machine = fit_model(model);
    assert_true(has_note(machine, "but 256 MiB is reported"));
}

static void holds_a_capacity_to_what_the_caches_have(void **state)
{
    Model model = usual;
    model.capacities[1] = M + 24 * K;
    model.capacities[2] = 42 * M;
    g_autoptr(Machine) machine = fit_model(model);
    assert_near(figure_of(machine, "l2", "capacity").value, M, 0.035);
    assert_near(figure_of(machine, "l3", "capacity").value, 32 * M, 0);
}

static void leaves_a_cache_as_slow_as_the_next_level_unresolved(void **state)
{
    Model model = usual;
    model.rates[2] = model.rates[3];
    g_autoptr(Machine) machine = fit_model(model);
    audit_levels(machine, 0);
    assert_true(has_reason(figure_of(machine, "l3", "bandwidth"), "looks like the next level"));
    assert_int_equal(figure_of(machine, "l3", "bandwidth").verdict, VERDICT_UNRESOLVED);
    assert_int_equal(figure_of(machine, "l2", "bandwidth").verdict, VERDICT_STABLE);
}

static void gives_no_dram_figure_from_too_little_memory(void **state)
{
    Model model = usual;
    model.largest = 100 * M;
    g_autoptr(Machine) machine = fit_model(model);
    Figure dram = figure_of(machine, "dram", "bandwidth");
    assert_true(isnan(dram.value));
    assert_int_equal(dram.verdict, VERDICT_UNRESOLVED);
    assert_true(has_reason(dram, "too short"));
    assert_near(figure_of(machine, "l3", "bandwidth").value, 80e9, 0.01);
}

/* Wherever a sweep is cut, a figure that is called DRAM and trusted is DRAM's. */
static void never_trusts_a_cache_as_dram(void **state)
{
    Model model = without_topology(usual);
    int trusted = 0;
    for (int quarter_octaves = 8; quarter_octaves < 76; quarter_octaves++) {
        model.largest = model.smallest * exp2(quarter_octaves / 4.0);
        g_autoptr(Machine) machine = fit_model(model);
        Figure dram = figure_of(machine, "dram", "bandwidth");
        if (dram.verdict != VERDICT_UNRESOLVED) {
            assert_near(dram.value, 20e9, 0.01);
            trusted++;
        }
    }
    assert_true(trusted > 0);
    model.capacities[2] = 384 * M;
    model.largest = 512 * M;
    g_autoptr(Machine) machine = fit_model(model);
    assert_int_equal(figure_of(machine, "dram", "bandwidth").verdict, VERDICT_UNRESOLVED);
}

static void distrusts_a_noisy_sweep(void **state)
{
    Model model = usual;
    model.noise = 0.7;
    for (model.seed = 0; model.seed < SEEDS / 4; model.seed++) {
        g_autoptr(Machine) machine = fit_model(model);
        for (guint i = 0; i < machine->figures->len; i++)
            assert_int_equal(((const Figure *)machine->figures->pdata[i])->verdict, VERDICT_UNRESOLVED);
    }
}

static void counts_non_temporal_stores_for_dram_only(void **state)
{
    CrewCaches crew = crew_of(&usual);
    g_autoptr(GPtrArray) list = sweep_of(&usual, &crew);
    guint ordinary = list->len;
    add_kernel(list, &usual, &crew, "store_nt", 1.5);
    for (guint i = ordinary; i < list->len; i++)
        ((Series *)list->pdata[i])->variant = "non-temporal";
    g_autoptr(Machine) machine = fit_list(list);
    assert_near(figure_of(machine, "l3", "bandwidth").value, 80e9, 0.01);
    assert_near(figure_of(machine, "dram", "bandwidth").value, 30e9, 0.01);
}

static void ignores_order_and_follows_scale(void **state)
{
    for (guint32 seed = 0; seed < SEEDS / 4; seed++) {
        Model model = random_model(seed);
        g_autoptr(Machine) machine = fit_model(model);
        for (int k = 0; k <= model.caches; k++)
            model.rates[k] *= 8;
        CrewCaches crew = crew_of(&model);
        g_autoptr(GPtrArray) list = sweep_of(&model, &crew), reversed = g_ptr_array_new();
        for (guint i = list->len; i-- > 0;)
            g_ptr_array_add(reversed, list->pdata[i]);
        g_autoptr(Machine) other = fit_list(reversed);
        for (int k = 0; k < 3; k++) {
            const char *level = level_names[k];
            assert_near(figure_of(other, level, "bandwidth").value,
                        8 * figure_of(machine, level, "bandwidth").value, 1e-9);
            assert_near(figure_of(other, level, "capacity").value,
                        figure_of(machine, level, "capacity").value, 1e-6);
        }
    }
}

static void orders_the_levels_of_any_curve(void **state)
{
    for (guint32 seed = 0; seed < 5 * SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Curve) curve = curve_new(UNIT_BYTES, UNIT_BYTES_PER_SECOND);
        g_autoptr(GPtrArray) curves = g_ptr_array_new();
        g_ptr_array_add(curves, curve);
        double size = 1, rate = 1e12;
        for (int i = g_rand_int_range(random, 0, 150); i > 0; i--) {
            size *= g_rand_double_range(random, 1, 1.6);
            rate *= g_rand_double(random) < 0.1 ? g_rand_double_range(random, 0.1, 1.5) : 1;
            curve_add(curve, size, g_rand_double(random) < 0.05 ? NAN : rate);
        }
        Staircase staircase = staircase_fit(curves, NULL, 0);
        assert_in_range(staircase.count, 1, MOST_LEVELS);
        assert_string_equal(staircase.levels[staircase.count - 1].name, "dram");
        for (int k = 0; k + 1 < staircase.count; k++) {
            assert_true(staircase.levels[k].to < staircase.levels[k].capacity);
            assert_true(staircase.levels[k].capacity < staircase.levels[k + 1].from);
        }
    }
}

static void calls_no_level_l1_that_ends_beyond_its_bound(void **state)
{
    Model model = without_topology(usual);
    CrewCaches crew = crew_of(&model);
    for (int is_hidden = 0; is_hidden < 2; is_hidden++) {
        model.rates[0] = is_hidden ? model.rates[1] : usual.rates[0];
        g_autoptr(GPtrArray) list = sweep_of(&model, &crew);
        g_autoptr(Machine) machine = machine_new("model", suites_vocabulary);
        facts_set_number(machine->hardware, "cpu." FACT_L1_BOUND, 64 * K);
        fit_levels(machine, list);
        assert_int_equal(machine_figure(machine, key_of("cpu.l1.bandwidth")) == NULL, is_hidden);
        assert_int_equal(has_note(machine, "the first level is called L2"), is_hidden);
        for (int k = 1; k <= model.caches; k++)
            assert_near(figure_of(machine, level_names[k], "bandwidth").value, model.rates[k], 0.01);
        assert_true(curve_point(machine_curve(machine, key_of("cpu.dram.plateau")), 0).x > model.largest / 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_clean_staircase),
        cmocka_unit_test(recovers_random_machines),
        cmocka_unit_test(passes_over_lone_slow_sizes),
        cmocka_unit_test(finds_a_step_of_nine_percent),
        cmocka_unit_test(keeps_a_slow_fall_out_of_the_plateau),
        cmocka_unit_test(takes_neither_slope_nor_noise_for_a_step),
        cmocka_unit_test(finds_steps_on_a_slope),
        cmocka_unit_test(takes_a_merged_boundary_from_the_topology),
        cmocka_unit_test(notes_a_level_that_the_topology_lacks),
        cmocka_unit_test(finds_a_last_cache_smaller_than_reported),
        cmocka_unit_test(holds_a_capacity_to_what_the_caches_have),
        cmocka_unit_test(leaves_a_cache_as_slow_as_the_next_level_unresolved),
        cmocka_unit_test(gives_no_dram_figure_from_too_little_memory),
        cmocka_unit_test(never_trusts_a_cache_as_dram),
        cmocka_unit_test(distrusts_a_noisy_sweep),
        cmocka_unit_test(counts_non_temporal_stores_for_dram_only),
        cmocka_unit_test(ignores_order_and_follows_scale),
        cmocka_unit_test(calls_no_level_l1_that_ends_beyond_its_bound),
        cmocka_unit_test(orders_the_levels_of_any_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
