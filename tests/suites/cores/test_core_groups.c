/* The choice of pairs, and the groups that are found in scripted matrices of real layouts. */
#include "drivers/cpu/cores/pairs.h"
#include "suites/cores/groups.h"
#include "tests/support/unit.h"

enum { MOST_TIERS = 4, SEEDS = 3 };

typedef struct {
    int cpus;
    double pairs;
    /* Innermost first, and ending with a zero. CPUs share a group when cpu % period / size is the same; a
     * period of 0 is the whole node. */
    struct {
        int size, period;
        double nanoseconds;
    } tiers[MOST_TIERS];
    double rest; /* between the outermost groups */
    int mesh;    /* above 0: the width of a mesh, whose hops add to each time */
    double hop;
    double noise, odd; /* each time's scatter, and the share of them that are up to 3 times too long */
} Layout;

static int group_of(const Layout *layout, int tier, int cpu)
{
    int period = layout->tiers[tier].period;
    return (period ? cpu % period : cpu) / layout->tiers[tier].size;
}

static double nanoseconds(const Layout *layout, int a, int b, GRand *random)
{
    int tier = 0, width = layout->mesh;
    while (layout->tiers[tier].size && group_of(layout, tier, a) != group_of(layout, tier, b))
        tier++;
    double time = layout->tiers[tier].size ? layout->tiers[tier].nanoseconds : layout->rest;
    if (width)
        time += layout->hop * (abs(a % width - b % width) + abs(a / width % width - b / width % width));
    time *= 1 + g_rand_double_range(random, -layout->noise, layout->noise);
    return g_rand_double(random) < layout->odd ? time * g_rand_double_range(random, 1, 3) : time;
}

static Matrix *matrix_of(const Layout *layout, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Matrix *matrix = matrix_new("pairs", UNIT_SECONDS, "from", "to");
    Pairs pairs;
    pairs_choose(&pairs, layout->cpus, layout->pairs > 0 ? layout->pairs : 1e9);
    for (int i = 0; i < pairs.count; i++) {
        Pair pair = pairs_at(&pairs, i);
        MatrixCell cell = {.value = 1e-9 * nanoseconds(layout, pair.first, pair.second, random)};
        matrix_set(matrix, pair.first, pair.second, cell);
        matrix_set(matrix, pair.second, pair.first, cell);
    }
    return matrix;
}

static void check_tiers(const Layout *layout, Matrix *matrix)
{
    g_autoptr(GPtrArray) found = groups_find(matrix);
    matrix_free(matrix);
    guint expected = 0;
    while (layout->tiers[expected].size)
        expected++;
    assert_int_equal(found->len, expected + 1);
    assert_int_equal(partition_count(found->pdata[expected]), 1);
    for (int tier = 0; tier < (int)expected; tier++)
        for (int cpu = 0; cpu < layout->cpus; cpu++) {
            int first = 0;
            while (group_of(layout, tier, first) != group_of(layout, tier, cpu))
                first++;
            assert_int_equal(partition_first(found->pdata[tier], (guint)cpu), first);
        }
}

static void check(Layout layout)
{
    for (guint32 seed = 1; seed <= SEEDS; seed++)
        check_tiers(&layout, matrix_of(&layout, seed));
}

static void two_sockets_of_chiplets_from_a_part_of_the_pairs(void **state)
{
    const double budgets[] = {4800, 1900, 600};
    for (size_t i = 0; i < G_N_ELEMENTS(budgets); i++)
        check((Layout){.cpus = 192,
                       .pairs = budgets[i],
                       .tiers = {{8, 0, 25}, {96, 0, 110}},
                       .rest = 220,
                       .noise = 0.08});
}

static void disturbed_pairs_move_no_cpu(void **state)
{
    check((Layout){.cpus = 192,
                   .pairs = 4800,
                   .tiers = {{8, 0, 25}, {96, 0, 110}},
                   .rest = 220,
                   .noise = 0.1,
                   .odd = 0.03});
}

static void modules_with_a_shared_l2_on_dies(void **state)
{
    check((Layout){.cpus = 32, .tiers = {{2, 0, 35}, {8, 0, 90}, {16, 0, 150}}, .rest = 230, .noise = 0.05});
}

static void sibling_threads_half_the_node_apart(void **state)
{
    check(
        (Layout){.cpus = 128, .pairs = 2400, .tiers = {{1, 64, 8}, {8, 64, 24}}, .rest = 100, .noise = 0.05});
}

static void sockets_that_are_numbered_in_turns(void **state)
{
    check((Layout){.cpus = 48, .tiers = {{1, 2, 50}}, .rest = 130, .noise = 0.1});
}

static void a_mesh_has_no_groups_but_its_socket(void **state)
{
    check((Layout){.cpus = 64, .rest = 40, .mesh = 8, .hop = 2.5, .noise = 0.03});
    check((Layout){.cpus = 144, .pairs = 2000, .rest = 40, .mesh = 12, .hop = 2.5, .noise = 0.03});
    check((Layout){.cpus = 72, .tiers = {{36, 0, 45}}, .rest = 120, .mesh = 6, .hop = 2, .noise = 0.03});
}

static void noise_alone_makes_no_groups(void **state)
{
    for (int cpus = 2; cpus <= 128; cpus *= 2)
        check((Layout){.cpus = cpus, .pairs = 2000, .rest = 60, .noise = 0.15, .odd = cpus > 8 ? 0.05 : 0});
}

static void one_slow_cpu_is_no_group(void **state)
{
    Layout layout = {.cpus = 16, .rest = 50, .noise = 0.03};
    Matrix *matrix = matrix_of(&layout, 1);
    for (int cpu = 1; cpu < layout.cpus; cpu++) {
        matrix_set(matrix, 0, cpu, (MatrixCell){.value = 200e-9});
        matrix_set(matrix, cpu, 0, (MatrixCell){.value = 200e-9});
    }
    check_tiers(&layout, matrix);
}

static void no_pair_comes_twice_and_all_come_if_there_is_time(void **state)
{
    for (int cpus = 2; cpus <= 50; cpus++)
        for (int most = 1; most <= 1296; most *= 6) {
            Layout layout = {.cpus = cpus, .pairs = most, .rest = 1};
            Pairs pairs;
            pairs_choose(&pairs, cpus, most);
            Matrix *matrix = matrix_of(&layout, 1);
            assert_int_equal(g_hash_table_size(matrix->cells), 2 * pairs.count);
            assert_true(pairs.count <= MAX(most, 4 * cpus));
            assert_true(most < cpus * (cpus - 1) / 2 || pairs.count == cpus * (cpus - 1) / 2);
            matrix_free(matrix);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_sockets_of_chiplets_from_a_part_of_the_pairs),
        cmocka_unit_test(disturbed_pairs_move_no_cpu),
        cmocka_unit_test(modules_with_a_shared_l2_on_dies),
        cmocka_unit_test(sibling_threads_half_the_node_apart),
        cmocka_unit_test(sockets_that_are_numbered_in_turns),
        cmocka_unit_test(a_mesh_has_no_groups_but_its_socket),
        cmocka_unit_test(noise_alone_makes_no_groups),
        cmocka_unit_test(one_slow_cpu_is_no_group),
        cmocka_unit_test(no_pair_comes_twice_and_all_come_if_there_is_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
