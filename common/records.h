/* Words of the sample files that several workers, importers or fits share. A suite's own are in its
 * settings.h. */
#ifndef RAFTER_COMMON_RECORDS_H
#define RAFTER_COMMON_RECORDS_H

#define SAMPLES_FORMAT "rafter-samples"
enum { SAMPLES_VERSION = 1, HOST_NAME_BYTES = 128 };

/* The front end's own sample file, which holds an outcome record for each suite that did not finish. */
#define FRONT_END_SUITE "run"
#define SUITE_SKIPPED "skipped"
#define SUITE_NOT_STARTED "not started"
#define SUITE_STOPPED "stopped"

#define DEVICE_CPU "cpu"
#define DEVICE_MPI "mpi"

/* The topology record's cores_limit: what kept the threads from the other cores on offer. */
#define CORES_LIMIT_THREADS "threads"
#define CORES_LIMIT_PLACEMENT "placement"
#define CORES_LIMIT_RANKS "ranks"
#define CORES_LIMIT_AFFINITY "affinity"
#define CORES_LIMIT_QUOTA "quota"

/* A working-set sweep on any device, and its kernels that count for DRAM only. */
#define TEST_BANDWIDTH "bandwidth"
#define VARIANT_NON_TEMPORAL "non-temporal"
/* A device's fact where its caches are not known: the most that one L1 can hold. */
#define FACT_L1_BOUND "l1.bound"
/* The part of a case's memory that lay in huge pages. */
#define PARAMETER_HUGE_SHARE "huge_share"

/* One-way message times, in the group of their scope. */
#define MESSAGE_SUITE "mpi"
#define TEST_PINGPONG "pingpong"
#define SCOPE_WITHIN "intra"
#define SCOPE_BETWEEN "inter"

#endif
