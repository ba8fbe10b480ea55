/* Two rounds between neighbours, and some rounds of a round-robin tournament. */
#include "drivers/mpi/pairing.h"

#include <stdint.h>

enum { NEIGHBOUR_ROUNDS = 2 };

static int circle_of(int nodes)
{
    return nodes % 2 ? nodes : nodes - 1;
}

int pairing_rounds(int nodes, int wanted)
{
    return wanted < circle_of(nodes) ? wanted : circle_of(nodes);
}

/* The nodes stand in a circle of odd length, where those whose numbers have the round's sum meet. That leaves
 * one over, which meets the node outside the circle. */
static int tournament_partner(int nodes, int rounds, int round, int node)
{
    int64_t circle = circle_of(nodes), sum = round * circle / rounds;
    /* Even sums leave one over in the circle's first half, and odd sums in its second. */
    if (circle >= 2 * (int64_t)rounds && sum % 2 != round % 2)
        sum++;
    if (node == circle)
        return (int)(sum * ((circle + 1) / 2) % circle);
    int64_t partner = (sum - node + circle) % circle;
    if (partner != node)
        return (int)partner;
    return circle < nodes ? (int)circle : NO_PARTNER;
}

int pairing_partner(int nodes, int rounds, int round, int node)
{
    if (rounds == circle_of(nodes))
        return tournament_partner(nodes, rounds, round, node);
    if (round >= NEIGHBOUR_ROUNDS)
        return tournament_partner(nodes, rounds - NEIGHBOUR_ROUNDS, round - NEIGHBOUR_ROUNDS, node);
    int neighbour = node % 2 == round ? node + 1 : node - 1;
    return neighbour >= 0 && neighbour < nodes ? neighbour : NO_PARTNER;
}
