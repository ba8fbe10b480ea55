/* Counters through PAPI. They live in a library of their own, which is loaded only when they are asked for.
 */
#ifndef RAFTER_PROBES_PROFILE_EVENTS_H
#define RAFTER_PROBES_PROFILE_EVENTS_H

#include "common/profile_records.h"
#include "probes/profile/system.h"

typedef struct {
    /* Once. Puts the names of the events that will be counted into the header, and returns their number. If
     * one that is not optional cannot be, it returns 0 and says why in the header. */
    size_t (*choose)(const char *list, ProfileHeader *header);
    /* For the calling thread. Returns its set, or -1. */
    int (*start)(void);
    bool (*read)(int set, long long *totals);
    void (*stop)(int set);
} EventOperations;

extern EXPORTED const EventOperations rafter_events;

#endif
