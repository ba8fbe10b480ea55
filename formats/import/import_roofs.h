/* Gives keys to roofs that another tool, or its user, has named freely. */
#ifndef RAFTER_IMPORT_ROOFS_H
#define RAFTER_IMPORT_ROOFS_H

#include "formats/import/import.h"

/* Roofs that a file lists together. */
typedef struct {
    const char *device;
    bool is_second; /* specified values beside measured ones: their names get "_spec" */
    Figure common;  /* the unit, which says whether they are levels or ceilings, and what else they share */
} RoofList;

/* `giga` is in GB/s or GFLOP/s. A name that says more than its key is kept as the figure's label. */
Figure *import_roof(Import *import, const RoofList *list, const char *name, double giga, GError **error);

/* After a file's last roof: names the highest ceiling of each precision its peak, and the lowest level DRAM
 * if it is some kind of main memory, where the file has no roofs of those names. */
void import_roofs_complete(Import *import, const char *device);

#endif
