/* Planted patterns are found with their shares, and no grid is found where there is none. */
#include <string.h>

#include "analysis/patterns/found.h"
#include "tests/support/traffic.h"
#include "tests/support/unit.h"

/* "butterfly, rank XOR 1, 2 (75.0); ...", with shares in percent. Empties the builder. */
static char *explain(TrafficBuilder *builder)
{
    g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 0);
    g_autoptr(Patterns) patterns = patterns_find(traffic);
    GString *text = g_string_new(NULL);
    double sum = patterns->residual_bytes;
    for (int i = 0; i < patterns->count; i++) {
        g_string_append_printf(text, "%s%s (%.1f)", i ? "; " : "",
                               shape_text(&patterns->patterns[i].shape, traffic->ranks).text,
                               100 * patterns->patterns[i].bytes / traffic->bytes);
        sum += patterns->patterns[i].bytes;
    }
    assert_near(sum, traffic->bytes, 1e-6);
    return g_string_free(text, FALSE);
}

static bool explains(TrafficBuilder *builder, const char *pattern)
{
    g_autofree char *found = explain(builder);
    if (!g_pattern_match_simple(pattern, found))
        print_error("found \"%s\", not \"%s\"\n", found, pattern);
    return g_pattern_match_simple(pattern, found);
}

#define NEIGHBOURS "nearest neighbour, "
#define SHUFFLED ", ranks in another order"

static void grids_are_named(void **state)
{
    static const struct {
        MadeGrid grid;
        const char *name;
    } cases[] = {
        {{{2}, .face = 1e6}, NEIGHBOURS "2 in a line"},
        {{{37}, .face = 1e6}, NEIGHBOURS "37 in a line, open"},
        {{{64}, 1, .face = 1e6}, NEIGHBOURS "64 in a line, periodic"},
        {{{16}, 1, .face = 1e6, .is_one_way = true}, NEIGHBOURS "16 in a line, periodic, one way"},
        {{{2, 2}, .face = 1e6}, NEIGHBOURS "2 × 2"},
        {{{2, 2, 2}, 7, .face = 1e6}, NEIGHBOURS "2 × 2 × 2"},
        {{{2, 2, 2}, 0, 1e6, 1e4, .noise = 0}, NEIGHBOURS "2 × 2 × 2, 7 neighbours"},
        {{{3, 2}, .face = 1e6}, NEIGHBOURS "3 × 2, open"},
        {{{3, 3}, 3, .face = 1e6}, NEIGHBOURS "3 × 3, periodic"},
        {{{4, 4}, 3, .face = 1e6}, NEIGHBOURS "4 × 4, periodic"},
        {{{3, 3, 3}, 0, 1e6, 1e4, .noise = 0}, NEIGHBOURS "3 × 3 × 3, open, 26 neighbours"},
        {{{3, 3, 3}, 7, 1e6, 1e4, .noise = 0.2}, NEIGHBOURS "3 × 3 × 3, periodic, 26 neighbours"},
        {{{33, 41}, .face = 1e6}, NEIGHBOURS "33 × 41, open"},
        {{{6, 10}, 2, .face = 1e6, .noise = 0.7}, NEIGHBOURS "6 × 10, periodic in y"},
        {{{8, 8}, 0, 1e6, 1e6, .noise = 0}, NEIGHBOURS "8 × 8, open, 8 neighbours"},
        {{{4, 2, 3}, 7, .face = 1e6, .noise = 0.1}, NEIGHBOURS "4 × 2 × 3, periodic"},
        {{{4, 4, 6}, 7, 1e6, 1e6, .noise = 0}, NEIGHBOURS "4 × 4 × 6, periodic, 26 neighbours"},
        {{{4, 4, 4, 8}, 15, .face = 1e6}, NEIGHBOURS "4 × 4 × 4 × 8, periodic"},
        {{{3, 4, 5, 6}, 0, 1e6, 1e3, .noise = 0}, NEIGHBOURS "3 × 4 × 5 × 6, open, 80 neighbours"},
        {{{7, 9}, .face = 1e6, .is_one_way = true}, "wavefront, 7 × 9, open"},
        {{{4, 5, 3}, .face = 1e6, .is_one_way = true}, "wavefront, 4 × 5 × 3, open"},
        {{{8, 8}, .face = 1e6, .is_one_way = true, .is_shuffled = true}, "wavefront, 8 × 8, open" SHUFFLED},
        {{{50}, 1, .face = 1e6, .is_shuffled = true}, NEIGHBOURS "50 in a line, periodic" SHUFFLED},
        {{{3, 3, 3}, 7, .face = 1e6, .is_shuffled = true}, NEIGHBOURS "3 × 3 × 3, periodic" SHUFFLED},
        {{{4, 4, 4}, 7, .face = 1e6, .is_shuffled = true}, NEIGHBOURS "4 × 4 × 4, periodic" SHUFFLED},
        {{{5, 5, 5, 5}, 15, .face = 1e6, .is_shuffled = true}, NEIGHBOURS "5 × 5 × 5 × 5, periodic" SHUFFLED},
        {{{9, 9}, 1, .face = 1e6, .noise = 0.5, .is_shuffled = true},
         NEIGHBOURS "9 × 9, periodic in ?" SHUFFLED},
        {{{6, 6, 6}, 0, 1e6, 1e4, 0.5, .is_shuffled = true},
         NEIGHBOURS "6 × 6 × 6, open, 26 neighbours" SHUFFLED},
        {{{7, 7}, 0, 1e6, 1e6, .is_shuffled = true}, NEIGHBOURS "7 × 7, open, 8 neighbours" SHUFFLED},
        {{{5, 5, 5}, 7, 1e6, 1e6, .is_shuffled = true},
         NEIGHBOURS "5 × 5 × 5, periodic, 26 neighbours" SHUFFLED},
        {{{6, 6}, .face = 1e6, .first_rank = 1}, NEIGHBOURS "6 × 6, open, on 36 of the ranks"},
    };
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    int wrong = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        add_grid(builder, cases[i].grid);
        wrong += !explains(builder, text_of("%s (100.0)", cases[i].name).text);
    }
    assert_int_equal(wrong, 0);
}

static void add_root(TrafficBuilder *builder, uint32_t ranks, uint32_t root, double out, double in)
{
    for (uint32_t rank = 0; rank < ranks; rank++) {
        if (out > 0)
            add_flow(builder, root, rank, out);
        if (in > 0)
            add_flow(builder, rank, root, in);
    }
}

static void add_butterfly(TrafficBuilder *builder, uint32_t ranks, uint32_t below, double bytes)
{
    for (uint32_t rank = 0; rank < ranks; rank++)
        for (uint32_t bit = 1; bit < below; bit *= 2)
            add_flow(builder, rank, rank ^ bit, bytes);
}

static void add_transpose(TrafficBuilder *builder, uint32_t rows, uint32_t columns, double bytes)
{
    for (uint32_t rank = 0; rank < rows * columns; rank++)
        add_flow(builder, rank, rank % columns * rows + rank / columns, bytes);
}

static void exchanges_are_named(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    add_butterfly(builder, 64, 64, 1000);
    assert_true(explains(builder, "butterfly, rank XOR 1, 2, 4 ... 32 (100.0)"));
    add_butterfly(builder, 16, 16, 1000);
    assert_true(explains(builder, "butterfly, rank XOR 1, 2, 4, 8 (100.0)"));
    add_transpose(builder, 6, 10, 1000);
    assert_true(explains(builder, "transpose, 6 × 10 (100.0)"));
    add_root(builder, 20, 7, 300, 100);
    assert_true(explains(builder, "broadcast, root 7 (75.0); reduce, root 7 (25.0)"));
    for (uint32_t rank = 1; rank < 48; rank++)
        add_flow(builder, rank & (rank - 1), rank, 1000);
    assert_true(explains(builder, "broadcast, root 0, binomial tree (100.0)"));
    for (uint32_t ranks = 3; ranks <= 40; ranks++) {
        add_random(builder, ranks, 1, 1000, ranks % 2 ? 0 : 0.3, ranks);
        assert_true(explains(builder, "all-to-all, all * ranks (100.0)"));
    }
}

static void pencils_are_no_grid(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t side = 4; side <= 8; side++) {
        for (uint32_t rank = 0; rank < side * side; rank++)
            for (uint32_t i = 0; i < side; i++) {
                add_flow(builder, rank, rank / side * side + i, 3000);
                add_flow(builder, rank, i * side + rank % side, 2000);
            }
        assert_true(explains(
            builder, "all-to-all, groups of ? ranks (60.0); all-to-all, groups of ? ranks, ? apart (40.0)"));
    }
}

static void sums_get_exact_shares(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    /* 576 pairs of 1000, 9120 of 30, and 95 each of 1000 and 500. */
    add_grid(builder, (MadeGrid){{4, 4, 6}, 7, .face = 1000});
    add_random(builder, 96, 1, 30, 0, 1);
    add_root(builder, 96, 0, 1000, 500);
    assert_true(explains(builder, NEIGHBOURS "4 × 4 × 6, periodic (58.1); all-to-all, all 96 ranks (27.6); "
                                             "broadcast, root 0 (9.6); reduce, root 0 (4.8)"));
    /* 192 pairs and 56, as in NAS CG. */
    add_butterfly(builder, 64, 8, 1000);
    add_transpose(builder, 8, 8, 1000);
    assert_true(explains(builder, "butterfly, rank XOR 1, 2, 4 (77.4); transpose, 8 × 8 (22.6)"));
    /* 224 pairs of 1000 and 384 of 100, of which 128 are the grid's too. */
    add_grid(builder, (MadeGrid){{8, 8}, .face = 1000});
    add_butterfly(builder, 64, 64, 100);
    assert_true(
        explains(builder, NEIGHBOURS "8 × 8, open (85.4); butterfly, rank XOR 1, 2, 4 ... 32 (14.6)"));
    /* A little of everything is not the grid's diagonals, nor its way around. */
    add_grid(builder, (MadeGrid){{3, 4}, .face = 1000});
    add_random(builder, 12, 1, 10, 0, 1);
    assert_true(explains(builder, NEIGHBOURS "3 × 4, open (96.3); all-to-all, all 12 ranks (3.7)"));
    add_grid(builder, (MadeGrid){{30}, .face = 1000});
    add_root(builder, 30, 0, 500, 500);
    assert_true(explains(builder, NEIGHBOURS
                         "30 in a line, open (66.7); broadcast, root 0 (16.7); reduce, root 0 (16.7)"));
    add_grid(builder, (MadeGrid){{6, 6, 6}, 7, .face = 1e6, .noise = 0.3, .is_shuffled = true});
    add_random(builder, 216, 0.6, 100, 2, 1);
    assert_true(explains(builder, NEIGHBOURS "6 × 6 × 6, periodic" SHUFFLED " (99.?)"));
}

static void lines_are_no_planes(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t row = 0; row < 33; row++)
        add_grid(builder, (MadeGrid){{41}, .face = 1000, .first_rank = 41 * row});
    assert_true(explains(builder, NEIGHBOURS "33 copies of 41 in a line, open (100.0)"));
    for (uint32_t reach = 2; reach <= 8; reach *= 2) {
        for (uint32_t rank = 0; rank < 64; rank++)
            for (uint32_t other = rank + 1; other <= MIN(rank + reach, 63); other++) {
                add_flow(builder, rank, other, 1000);
                add_flow(builder, other, rank, 1000);
            }
        assert_true(explains(
            builder, text_of(NEIGHBOURS "64 in a line, open, %u neighbours (100.0)", 2 * reach).text));
    }
}

static void assert_no_grid(TrafficBuilder *builder)
{
    g_autofree char *found = explain(builder);
    if (strstr(found, "neighbour") || strstr(found, "wavefront"))
        fail_msg("found %s", found);
}

static void chance_makes_no_grid(void **state)
{
    static const double densities[] = {0.03, 0.1, 0.3, 0.6, 0.85, 0.95, 1};
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t ranks = 12; ranks <= 72; ranks += 4)
        for (size_t d = 0; d < G_N_ELEMENTS(densities); d++)
            for (uint32_t noise = 0; noise < 4; noise++) {
                add_random(builder, ranks, densities[d], 1e6, noise, ranks + noise);
                assert_no_grid(builder);
            }
    /* Along a space-filling curve each rank talks to the next, and to others. */
    add_grid(builder, (MadeGrid){{200}, .face = 1000});
    add_random(builder, 200, 0.02, 1000, 0.5, 1);
    assert_no_grid(builder);
}

static void the_heat_map_stays_small(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    add_random(builder, 600, 0.05, 1e6, 6, 1);
    g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 0),
                       silent = traffic_builder_finish(builder, 4);
    g_autoptr(Chart) chart = traffic_heat_map(traffic, "matrix");
    assert_in_range(chart->data->len, 1000, 400000);
    assert_null(traffic_heat_map(silent, "matrix"));
    g_autoptr(Patterns) patterns = patterns_find(silent);
    assert_true(patterns->count == 0 && isnan(patterns_residual(patterns)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_are_named),          cmocka_unit_test(exchanges_are_named),
        cmocka_unit_test(pencils_are_no_grid),      cmocka_unit_test(sums_get_exact_shares),
        cmocka_unit_test(lines_are_no_planes),      cmocka_unit_test(chance_makes_no_grid),
        cmocka_unit_test(the_heat_map_stays_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
