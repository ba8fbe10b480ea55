/* The process's file of records. It is mapped, so a crash or a kill loses nothing that was written. */
#ifndef RAFTER_PROBES_PROFILE_RECORDS_H
#define RAFTER_PROBES_PROFILE_RECORDS_H

#include "common/profile_records.h"
#include "probes/profile/system.h"

/* NULL until a file is open. */
extern ProfileHeader *records_header;

/* Starts a new file. A forked child calls it again, and keeps what its parent's header says of the set-up. */
bool records_open(const char *folder);

/* False in a child that was forked behind the C library's back, and so still has its parent's file. */
bool records_are_own(void);

/* How much the probe itself has written. */
uint64_t records_bytes(void);

/* Under the lock. The record is zeros after its head. NULL when the disk is full. */
void *records_add(RecordKind kind, size_t bytes, uint32_t module, uint64_t offset);

/* Notes that the process has run there. */
void records_add_cpu(unsigned cpu);

/* Tells the user why something is missing. The first reason stays. */
void records_problem(const char *text);

#endif
