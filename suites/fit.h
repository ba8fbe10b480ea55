/* Fits a run's samples to a machine. Each kind of test has one fit, in one file, and one row in fit.c. */
#ifndef RAFTER_FIT_H
#define RAFTER_FIT_H

#include "fit/samples.h"

/* NULL, with an error, when the run holds nothing that can be fitted. */
Machine *fit_run(const Run *run, GError **error);

/* A fit picks its own tests out of `series`, and adds nothing when there are none. */
typedef void (*Fit)(Machine *machine, const SeriesList *series);

/* Test "compute" on the CPU: cpu.clock and cpu.PRECISION.CEILING. */
void fit_compute(Machine *machine, const SeriesList *series);

/* Test "bandwidth" on any device: DEVICE.LEVEL.bandwidth, .capacity and .KERNEL.bandwidth, with the curves
 * DEVICE.sweep.KERNEL and DEVICE.LEVEL.plateau. The variant VARIANT_NON_TEMPORAL counts for DRAM only. */
void fit_levels(Machine *machine, const SeriesList *series);

/* The memory suite: cpu.stream.*, cpu.streams19.*, latencies, scaling, cpu.numa.*, and the intensity and
 * locality curves. */
void fit_stream(Machine *machine, const SeriesList *series);
void fit_many_streams(Machine *machine, const SeriesList *series);
void fit_latency(Machine *machine, const SeriesList *series);
void fit_scaling(Machine *machine, const SeriesList *series);
void fit_numa(Machine *machine, const SeriesList *series);
void fit_reuse(Machine *machine, const SeriesList *series);

/* Marks figures of private resources as noisy where one thread and all threads disagree per cycle. */
void fit_cross_check(Machine *machine, const SeriesList *series);

/* The MPI suite's tests. A ping-pong is test TEST_PINGPONG on device "mpi" with the group "intra" or "inter",
 * whose timings are one way. */
void fit_mpi(Machine *machine, const SeriesList *series);

/* The GPU suite's tests, on the devices "gpu0", "gpu1", ... */
void fit_gpu(Machine *machine, const SeriesList *series);

/* Runs `fit` on each host's CPU series. A bare key gets the median over the hosts, and @node= each one's own.
 */
void fit_each_node(Machine *machine, const SeriesList *series, Fit fit);

#endif
