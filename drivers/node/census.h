/* Which nodes of a job have other hardware than the first. */
#ifndef RAFTER_NODE_CENSUS_H
#define RAFTER_NODE_CENSUS_H

#include "drivers/node/node.h"

/* Collective. Writes a node record for each of them, with the facts in which it differs. */
void census_record(const Node *node, const Team *team, Writer *writer);

#endif
