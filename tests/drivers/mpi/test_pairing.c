/* The rounds in which all nodes are paired. */
#include <stdlib.h>

#include "drivers/mpi/pairing.h"
#include "tests/support/unit.h"

enum { ROUNDS = 10, NEIGHBOUR_ROUNDS = 2 };

static void check_node(int nodes, int rounds, int node)
{
    int partners[ROUNDS], others = 0, neighbours = 0;
    for (int round = 0; round < rounds; round++) {
        int partner = partners[round] = pairing_partner(nodes, rounds, round, node), is_new = 1;
        if (partner == NO_PARTNER)
            continue;
        assert_in_range(partner, 0, nodes - 1);
        assert_int_not_equal(partner, node);
        assert_int_equal(pairing_partner(nodes, rounds, round, partner), node);
        for (int earlier = 0; earlier < round; earlier++)
            is_new &= partners[earlier] != partner;
        others += is_new;
        neighbours += is_new && abs(partner - node) == 1;
    }
    assert_int_equal(neighbours, (node > 0) + (node < nodes - 1));
    if (nodes <= ROUNDS)
        assert_int_equal(others, nodes - 1);
    else
        assert_in_range(others, ROUNDS - NEIGHBOUR_ROUNDS - nodes % 2, ROUNDS);
}

static void partners_are_mutual_and_change(void **state)
{
    for (int nodes = 3; nodes <= 130; nodes++)
        for (int node = 0; node < nodes; node++)
            check_node(nodes, pairing_rounds(nodes, ROUNDS), node);
    check_node(1000000, ROUNDS, 999999);
}

static void rounds_are_bounded_and_few_nodes_all_meet(void **state)
{
    assert_int_equal(pairing_rounds(100000, ROUNDS), ROUNDS);
    assert_int_equal(pairing_rounds(3, ROUNDS), 3);
    assert_int_equal(pairing_rounds(4, ROUNDS), 3);
}

static void a_nodes_partners_lie_all_over_the_cluster(void **state)
{
    for (int node = 0; node < 1024; node++) {
        unsigned quarters = 0;
        for (int round = 0; round < ROUNDS; round++)
            quarters |= 1U << (pairing_partner(1024, ROUNDS, round, node) / 256);
        assert_int_equal(quarters, 0xF);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(partners_are_mutual_and_change),
        cmocka_unit_test(rounds_are_bounded_and_few_nodes_all_meet),
        cmocka_unit_test(a_nodes_partners_lie_all_over_the_cluster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
