/* The placements that a user can choose. */
#ifndef RAFTER_DRIVERS_NODE_SETTINGS_H
#define RAFTER_DRIVERS_NODE_SETTINGS_H

typedef enum { PLACEMENT_CORES, PLACEMENT_COMPACT, PLACEMENT_SPREAD, PLACEMENT_L2 } Placement;
#define PLACEMENT_CHOICES "cores|compact|spread|l2"

#endif
