/* Asks Lustre how a file is striped, since MPI-IO ignores in silence the hints that it cannot follow. */
#ifndef RAFTER_DRIVERS_FILES_LAYOUT_H
#define RAFTER_DRIVERS_FILES_LAYOUT_H

#include "drivers/files/plan.h"

typedef enum {
    LAYOUT_UNKNOWN,
    LAYOUT_PLAIN,
    LAYOUT_OTHER /* such as a progressive one, which no hint asks for */
} LayoutKind;

/* Collective. Sets `striping` for a plain layout only. */
LayoutKind layout_of(const Team *team, const char *name, Striping *striping);

#endif
