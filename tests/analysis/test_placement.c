/* Orders are whole, never worse than block order and as good as the known best; hosts and times are right. */
#include "analysis/placement/halves.h"
#include "analysis/placement/hosts.h"
#include "analysis/placement/saving.h"
#include "suites/suites.h"
#include "tests/support/traffic.h"
#include "tests/support/unit.h"

/* The share between nodes, counted from the order alone. */
static double checked_share(const Traffic *traffic, uint32_t per_node)
{
    g_autoptr(Placement) placement = placement_find(traffic, per_node);
    g_autofree uint32_t *nodes = g_new0(uint32_t, traffic->ranks);
    for (uint32_t slot = 0; slot < traffic->ranks; slot++) {
        assert_in_range(placement->order[slot], 0, traffic->ranks - 1);
        assert_int_equal(nodes[placement->order[slot]], 0);
        nodes[placement->order[slot]] = 1 + slot / per_node;
    }
    double before = 0, after = 0;
    for (const Flow *flow = traffic->flows; flow && flow < traffic->flows + traffic->pairs; flow++) {
        before += flow->source / per_node != flow->target / per_node ? flow->bytes : 0;
        after += nodes[flow->source] != nodes[flow->target] ? flow->bytes : 0;
    }
    assert_near(placement->before.bytes, before, 1e-12);
    assert_near(placement->after.bytes, after, 1e-12);
    assert_true(after <= before);
    return after / traffic->bytes;
}

static void grids_get_their_tiles(void **state)
{
    static const struct {
        MadeGrid grid;
        uint32_t per_node;
        double share;
    } cases[] = {
        {{{41, 33}, .face = 1e6}, 24, 0.206},
        {{{32, 32}, 3, .face = 1e6}, 64, 0.125},
        {{{8, 8, 16}, 7, .face = 1e15}, 64, 0.25},
        {{{8, 8, 16}, 7, .face = 1e6, .is_shuffled = true}, 64, 0.25},
        {{{4, 4, 4}, .face = 1e6}, 8, 1.0 / 3},
    };
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        add_grid(builder, cases[i].grid);
        g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 0);
        assert_true(checked_share(traffic, cases[i].per_node) <= cases[i].share + 1e-9);
    }
}

/* Bytes far past 32 bits beside tiny ones, and a last group that is short. */
static void hidden_groups_are_found(void **state)
{
    enum { RANKS = 125, GROUP = 12 };
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t a = 0; a < RANKS; a++)
        for (uint32_t b = 0; b < RANKS; b++)
            if (a / GROUP == b / GROUP)
                add_flow(builder, a * 37 % RANKS, b * 37 % RANKS, 1e14);
    add_random(builder, RANKS, 0.05, 100, 1, 1);
    g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 0);
    assert_true(checked_share(traffic, GROUP) < 1e-9);
}

static void any_size_gives_a_whole_order(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    for (uint32_t ranks = 1; ranks < 30; ranks += 4)
        for (uint32_t per_node = 1; per_node <= ranks + 1; per_node += 1 + per_node / 3) {
            add_random(builder, ranks, per_node % 2 ? 0.05 : 0.9, 1000, 2, ranks);
            g_autoptr(Traffic) traffic = traffic_builder_finish(builder, ranks);
            checked_share(traffic, per_node);
        }
}

static void growing_needs_no_library(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    add_grid(builder, (MadeGrid){{6, 20}, .face = 1, .is_shuffled = true});
    g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 0);
    g_autoptr(Graph) graph = graph_of(traffic);
    uint8_t sides[120];
    halves_grow(graph, 48, 10, 1, sides);
    int second = 0, cut = 0;
    for (uint32_t rank = 0; rank < 120; rank++)
        second += sides[rank];
    for (uint32_t i = 0; i < traffic->pairs; i++)
        cut += sides[traffic->flows[i].source] < sides[traffic->flows[i].target];
    assert_int_equal(second, 72);
    assert_int_equal(cut, 6);
}

static void hosts_read_as_launchers_write_them(void **state)
{
    static const char *const cases[][2] = {
        {"a\r\nb\r\n\r\na\r\n", "a b"},
        {"# nodes\na slots=4 max_slots=8 # first\nb:4\nc.x.org 16\n10.0.0.7", "a b c.x.org 10.0.0.7"},
        {"nid[008-010,7],gpu3,r[1-2]n[1-2]\n", "nid008 nid009 nid010 nid7 gpu3 r1n1 r1n2 r2n1 r2n2"},
        {"a\nb;c\n", "hosts:2: \"b;c\" is no host's name"},
        {"-oFoo\n", "hosts:1: \"-oFoo\" is no host's name"},
        {"n[3-1]\n", "hosts:1: \"n[3-1]\" is no host's name"},
        {"n[0-4000000000]\n", "hosts:1: the ranges hold more than 131072 names, which is the limit"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GPtrArray) hosts = hosts_parse("hosts", cases[i][0], &error);
        if (hosts)
            g_ptr_array_add(hosts, NULL);
        g_autofree char *found = hosts ? g_strjoinv(" ", (char **)hosts->pdata) : g_strdup(error->message);
        assert_string_equal(found, cases[i][1]);
    }
}

static void set_figure(Machine *machine, const char *key, double value, Unit unit)
{
    machine_add(machine, key_of("%s", key), (Figure){.value = value, .unit = unit});
}

/* Ranks 0 and 1 each send 1,000 messages of 1 MB to the other node. */
static void the_saving_is_of_the_slowest_rank_or_link(void **state)
{
    g_autoptr(TrafficBuilder) builder = traffic_builder_new();
    traffic_builder_add(builder, (Flow){0, 2, 1e9, 1000}, NULL);
    traffic_builder_add(builder, (Flow){1, 3, 1e9, 1000}, NULL);
    g_autoptr(Traffic) traffic = traffic_builder_finish(builder, 0);
    g_autoptr(Placement) placement = placement_find(traffic, 2);
    g_autoptr(Machine) machine = machine_new("made up", suites_vocabulary);
    set_figure(machine, "mpi.inter.latency", 1e-4, UNIT_SECONDS);
    set_figure(machine, "mpi.inter.bandwidth", 1e9, UNIT_BYTES_PER_SECOND);
    set_figure(machine, "mpi.intra.latency", 1e-6, UNIT_SECONDS);
    set_figure(machine, "mpi.intra.bandwidth", 1e10, UNIT_BYTES_PER_SECOND);
    g_autoptr(GPtrArray) doubts = doubts_new();
    Network network;
    assert_true(network_of(machine, &network, doubts, NULL));
    assert_near(saving_of(&network, traffic, placement).before, 2 * (1 + 1e-4 * 1e9 / (4 << 20)), 1e-9);
    assert_near(saving_of(&network, traffic, placement).after, 0.101, 1e-9);
    set_figure(machine, "mpi.inter.ring.bandwidth", 8e9, UNIT_BYTES_PER_SECOND);
    assert_true(network_of(machine, &network, doubts, NULL));
    assert_near(saving_of(&network, traffic, placement).before, 1.1, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_get_their_tiles),
        cmocka_unit_test(hidden_groups_are_found),
        cmocka_unit_test(any_size_gives_a_whole_order),
        cmocka_unit_test(growing_needs_no_library),
        cmocka_unit_test(hosts_read_as_launchers_write_them),
        cmocka_unit_test(the_saving_is_of_the_slowest_rank_or_link),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
