/* The cores suite's settings, and the words of its samples. */
#ifndef RAFTER_DRIVERS_CPU_CORES_SETTINGS_H
#define RAFTER_DRIVERS_CPU_CORES_SETTINGS_H

#include "drivers/cpu/settings.h"

#define CORES_SUITE "cores"

/* A pair of CPUs, by the system's numbers. Its variant lists what hwloc says that they share. */
#define TEST_CORE_TO_CORE "core_to_core"
#define PARAMETER_FROM "from"
#define PARAMETER_TO "to"

/* No name is a part of another. */
typedef enum { SHARED_CORE, SHARED_L2, SHARED_L3, SHARED_NUMA, SHARED_PACKAGE, SHARED_KINDS } SharedKind;
extern const char *const shared_kind_names[SHARED_KINDS];

/* Each thread updates a counter of its own. The variant is the kind of update, and the stride the bytes from
 * one counter to the next. */
#define TEST_FALSE_SHARING "false_sharing"
#define VARIANT_PLAIN_UPDATE "plain"
#define VARIANT_ATOMIC_UPDATE "atomic"
#define PARAMETER_STRIDE "stride"
enum { ADJACENT_STRIDE = 8, PADDED_STRIDE = 4096 + 256 };

/* Into CpuSettings. */
extern const Option cores_options[];

#endif
