/* The table of application points against a roofline. */
#ifndef RAFTER_SUMMARY_POINTS_H
#define RAFTER_SUMMARY_POINTS_H

#include "model/points.h"
#include "plots/table.h"

/* One row per point, in their order: what binds it, its share of that roof and the most that it could gain.
 * The sentences explain the flags and hold the readers' notes. */
Table *summary_points(const Points *points, const Roofline *roofline);

/* Clauses on what to know about one point's place, parted by commas; empty when there is nothing. */
Text summary_point_remark(const AppPoint *point, const Place *place, const Roofline *roofline);

#endif
