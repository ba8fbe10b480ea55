/* The output of a job's tasks, when the launcher has put each one's label before its lines. */
#ifndef RAFTER_TASKS_H
#define RAFTER_TASKS_H

#include "formats/points/points_reader.h"

/* Appends a PointsText for each task that srun --label, mpirun --tag-output or mpiexec -l names in `file`,
 * with that task's lines. Their names and texts go into `kept`. */
void tasks_split(const PointsText *file, GStringChunk *kept, GArray *texts);

#endif
