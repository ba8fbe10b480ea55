/* The files of code in the process, and where they lie. Everything here needs the lock. */
#ifndef RAFTER_PROBES_PROFILE_MODULES_H
#define RAFTER_PROBES_PROFILE_MODULES_H

#include "probes/profile/records.h"

/* It lasts as long as the process. */
typedef struct {
    const char *path;
    uint32_t number;
    _Atomic uint32_t generation; /* rises when its code may have moved or changed; reading it needs no lock */
    bool is_recorded;
} Module;

typedef struct {
    uint64_t start, end, offset;
    Module *module;
    bool is_constant; /* nothing can write to it */
} Mapping;

typedef struct {
    Module *module; /* NULL where it is not known */
    uint64_t offset;
} Location;

Module *modules_named(const char *path);

/* The executable mapping at an address; one without a module if there is none. */
Mapping modules_mapping(uint64_t address);
Location mapping_locate(Mapping mapping, uint64_t address);

/* After memory was unmapped or its protection changed. Returns whether it held known code. */
bool modules_forget(uint64_t start, uint64_t bytes);

/* The same for whatever code has gone since it was last seen. */
bool modules_forget_unloaded(void);

/* As records_add, after the module's own record. */
void *modules_add_record(RecordKind kind, size_t bytes, Location location);

void modules_after_fork(void);

#endif
