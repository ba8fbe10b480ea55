/* Who meets whom when all nodes are paired at once. */
#ifndef RAFTER_MPI_PAIRING_H
#define RAFTER_MPI_PAIRING_H

enum { NO_PARTNER = -1 };

/* As many as are `wanted`, or as it takes for every node to meet every other. */
int pairing_rounds(int nodes, int wanted);

/* Where the rounds are too few for all to meet, a node first meets its two neighbours, which mostly share its
 * switch, so that no other pair is in their way. Its further partners lie evenly over all the nodes. A node
 * that is left over has NO_PARTNER. */
int pairing_partner(int nodes, int rounds, int round, int node);

#endif
