/* The keys that only imports give. */
#include "suites/imported.h"

static const KeyTerm terms[] = {
    {"mpi_operation",
     "barrier,broadcast,reduce,allreduce,gather,gatherv,scatter,scatterv,allgather,allgatherv,"
     "alltoall,alltoallv,alltoallw,reduce_scatter,reduce_scatter_block"},
    {"nccl_operation",
     "allreduce,reduce_scatter,reduce,sendrecv,allgather,alltoall,broadcast,gather,scatter"},
    {NULL, NULL},
};

static const KeyRow rows[] = {
    {"library.hpl", UNIT_FLOPS_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE, .label = "HPL, all ranks",
     .meaning = "HPL's best solve that passed its check, over all its ranks"},
    {"cpu.stream.{dot,nstream}", UNIT_BYTES_PER_SECOND, COUNTING_NAMED, .roles = KEY_MAIN,
     .meaning = "BabelStream's further kernels"},
    {"gpu{n}.dram.{dot,nstream}.bandwidth", UNIT_BYTES_PER_SECOND, COUNTING_NAMED,
     .meaning = "the same on a GPU"},
    {"cpu.{level}.vector_triad.bandwidth", UNIT_BYTES_PER_SECOND, COUNTING_NAMED,
     .meaning = "Kerncraft's triad, which reads three arrays and writes one"},
    {"gpu{n}.launch.start", UNIT_SECONDS,
     .meaning = "clpeak's launch latency: from queueing a kernel to its start"},
    {"mpi.{intra,inter}.{mpi_operation}.latency", UNIT_SECONDS, .roles = KEY_MAIN,
     .meaning = "the time on 8 bytes, or else on the smallest size; with @ranks=N, on N in all"},
    {"mpi.{intra,inter}.{mpi_operation}.bandwidth", UNIT_BYTES_PER_SECOND,
     .meaning = "the benchmark's message size over the time, at the best size from 64 KiB up"},
    {"mpi.{intra,inter}.{mpi_operation}.time", UNIT_SECONDS, .roles = KEY_CURVE,
     .meaning = "time by message size"},
    {"nccl.allreduce.latency", UNIT_SECONDS, .roles = KEY_MAIN | KEY_HEADLINE,
     .label = "NCCL allreduce latency",
     .meaning = "the out-of-place time on the smallest size; with @ranks=N, on N GPUs in all"},
    {"nccl.allreduce.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE,
     .label = "NCCL allreduce bus bandwidth", .meaning = "the highest out-of-place bus bandwidth"},
    {"nccl.{nccl_operation}.latency", UNIT_SECONDS, .roles = KEY_MAIN,
     .meaning = "the other operations' latency"},
    {"nccl.{nccl_operation}.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN,
     .meaning = "their bus bandwidth"},
    {"nccl.{nccl_operation}.time", UNIT_SECONDS, .roles = KEY_CURVE, .meaning = "time by size"},
    {.pattern = NULL},
};

const KeyTable imported_keys = {.rows = rows, .terms = terms};
