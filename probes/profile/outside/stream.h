/* Turns the kernel's stream of perf records into the profile's. */
#ifndef RAFTER_PROBES_PROFILE_OUTSIDE_STREAM_H
#define RAFTER_PROBES_PROFILE_OUTSIDE_STREAM_H

#include <linux/perf_event.h>

#include "probes/profile/samples.h"

#define STREAM_SAMPLE_TYPE (PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU)

void stream_drain(struct perf_event_mmap_page *const *rings, int count, uint64_t sample_nanoseconds);

#endif
