/* The kernel sets in this build, and which of them this processor can run. */
#ifndef RAFTER_CATALOG_H
#define RAFTER_CATALOG_H

#include "kernels/kernel.h"

enum { CATALOG_CAPACITY = 48 };

/* Sets in the build's order: among sets of one width, the more capable comes later. */
typedef struct {
    const KernelSet *sets[CATALOG_CAPACITY];
    size_t count;
} Catalog;

Catalog catalog_built(void);

/* The sets that both the processor and the operating system support. */
Catalog catalog_supported(void);

/* Those two hold FP64 and FP32. These add the sets of the narrow types. */
Catalog catalog_all_built(void);
Catalog catalog_all_supported(void);

/* Why a narrow set cannot run although the processor has it. NULL if it can, or if the processor lacks it. */
const char *catalog_obstacle(const KernelSet *set);

/* Whether `set` stays when the user asks for `isa` alone, which may be NULL. A narrow one leaves FP64 and
 * FP32 as they are. */
bool catalog_keeps(const Catalog *supported, const KernelSet *set, const char *isa);

/* NULL when there is no such set. A NULL precision is any. */
const KernelSet *catalog_find(const Catalog *catalog, const char *isa, const char *precision);

/* The most capable set of the widest vectors that have fewer than `below_lanes` lanes, or NULL. */
const KernelSet *catalog_widest(const Catalog *catalog, const char *precision, int below_lanes);

#endif
