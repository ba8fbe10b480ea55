/* The launch shapes that are tried for each kind of work. */
#ifndef RAFTER_GPU_SHAPES_H
#define RAFTER_GPU_SHAPES_H

#include "gpu/job.h"

/* The likeliest winners come first, and a shape without threads ends the list. Some may be too large for the
 * device. */
const Shape *shapes_for(const DeviceInfo *info, Work work);

#endif
