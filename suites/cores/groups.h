/* Finds the groups of CPUs that a matrix of times reveals. It knows nothing of the reported topology. */
#ifndef RAFTER_SUITES_CORES_GROUPS_H
#define RAFTER_SUITES_CORES_GROUPS_H

#include "model/matrix.h"

/* For each row of a matrix, the position of the first row in its group: an array of guint. */
typedef GArray Partition;

/* Each row in a group of its own. */
Partition *partition_new(guint rows);
void partition_join(Partition *partition, guint row, guint other);
guint partition_count(const Partition *partition);

static inline guint partition_first(const Partition *partition, guint row)
{
    return g_array_index(partition, guint, row);
}

/* The tiers, innermost first: partitions, each of whose groups lies within one of the next. The last has all
 * rows in one group. The matrix is symmetric, and may lack most of its cells. */
GPtrArray *groups_find(const Matrix *matrix);

#endif
