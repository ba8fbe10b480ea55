/* Marks regions of an application for Rafter's roofline. You state the flops and bytes, and the library takes
 * the time and writes a CSV file for `rafter plot --points` when the program exits.
 *
 * The file is $RAFTER_REGIONS, or else rafter-regions.csv. Under an MPI launcher each rank writes its own,
 * with the rank before the suffix. */
#ifndef RAFTER_REGION_H
#define RAFTER_REGION_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Any thread may call these at any time, but a region must end on the thread on which it began. Regions may
 * nest, overlap and recurse. The name is copied.
 *
 * `flops` and `bytes` are the work since the matching begin: the whole team's when one thread marks a
 * parallel loop from outside, the thread's own when each marks its part. Work is summed over calls and
 * threads; the time is the busiest thread's.
 *
 * Bytes are the loads and stores that the level with the data, usually main memory, has to serve, without
 * write-allocate reads. A value that a nearer cache supplies is not counted again: a 5-point stencil has 16
 * bytes per cell, not 40. */
void rafter_region_begin(const char *name);
void rafter_region_end(const char *name, double flops, double bytes);

/* Ends a region with its mix, which gives it an attainable time: the bytes that it only reads, only writes,
 * and both reads and writes (counted once). `threads` did that work: the team's size from outside a parallel
 * loop, 1 from within, or 0 for unknown. */
void rafter_region_end_mix(const char *name, double flops, double read, double written, double updated,
                           int threads);

/* The same for a name of `length` bytes that need not end in NUL: a Fortran string or a string_view. */
void rafter_region_begin_n(const char *name, size_t length);
void rafter_region_end_n(const char *name, size_t length, double flops, double bytes);
void rafter_region_end_mix_n(const char *name, size_t length, double flops, double read, double written,
                             double updated, int threads);

/* Ends a call that did not do its work, as after an exception. Neither its time nor its work counts. */
void rafter_region_cancel(const char *name);

/* Writes the file now, with the calls so far. One thread at a time may call it. */
void rafter_region_write(void);

/* For worker processes on one node, whose regions then count in the main process's file as threads do,
 * however the workers end. The main process calls gather with the absolute path of a folder that does not
 * exist yet, and that goes again at exit. Children that it forks afterwards are workers; any other process
 * becomes one by calling join with that path. Call either once, before other threads mark regions. */
void rafter_region_gather(const char *folder);
void rafter_region_join(const char *folder);

#ifdef __cplusplus
}
#endif

#endif
