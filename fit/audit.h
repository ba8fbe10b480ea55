/* Holds a machine's figures against each other, and its roofs against whatever else was measured. */
#ifndef RAFTER_FIT_AUDIT_H
#define RAFTER_FIT_AUDIT_H

#include "fit/series.h"

/* Raises each roof that one of the series beats, and widens its range to hold both. In the list, a series
 * with bytes must go through its whole working set, and one with flops must use the ordinary arithmetic
 * units. */
void audit_sustained(Machine *machine, const SeriesList *list);

/* Fewer threads reach no more than all, latency rises from level to level, and bandwidth falls. This is for
 * the figures from position `first` on. */
void audit_levels(Machine *machine, guint first);

/* For figures that cross the memory system between cores. A host may leave its guest's cores in one place for
 * longer than their test runs, so that its samples agree while the next run's differ. DRAM is watched for
 * longer: where it is noisy, the times and bandwidths whose keys match the glob get a range at least as wide.
 */
void audit_follow_dram(Machine *machine, const char *glob);

#define ANY_KERNEL "best"

/* Records that a figure, or the named kernel behind it, was seen in two states of the host. */
void audit_add_states(Machine *machine, const Figure *figure, const char *kernel, double lower, double upper);
bool audit_has_states(const Machine *machine, const Figure *figure);

/* Adds one note with the states of all headline figures that have two. */
void audit_note_states(Machine *machine);

#endif
