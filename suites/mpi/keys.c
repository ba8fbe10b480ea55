/* The mpi suite's keys. */
#include "suites/mpi/parts.h"

static const KeyTerm terms[] = {
    {"scope", "intra,inter"},
    {"ring", "ring,ring.nonblocking,ring.put"},
    {"pattern", "{scope},{scope}.{ring},{scope}.{ring}.cold"},
    {"segment", "segment1,segment2,segment3,segment4,segment5,segment6"},
    {"collective", "barrier,broadcast,allreduce,alltoall"},
    {NULL, NULL},
};

static const KeyRow rows[] = {
    {"mpi.intra.latency", UNIT_SECONDS, .roles = KEY_MAIN | KEY_HEADLINE, .label = "MPI latency, in a node",
     .meaning = "the ping-pong's one-way latency within a node"},
    {"mpi.intra.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE,
     .label = "MPI bandwidth, in a node", .meaning = "its last segment's bandwidth"},
    {"mpi.inter.latency", UNIT_SECONDS, .roles = KEY_MAIN | KEY_HEADLINE, .label = "Network latency",
     .meaning = "the same latency between nodes"},
    {"mpi.inter.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE,
     .label = "Network bandwidth", .meaning = "the same bandwidth between nodes"},
    {"mpi.{pattern}.latency", UNIT_SECONDS, .meaning = "a ring's first segment's L"},
    {"mpi.{pattern}.bandwidth", UNIT_BYTES_PER_SECOND,
     .meaning = "a ring's last segment's B, per node, sent plus received"},
    {"mpi.{pattern}.half_bandwidth_size", UNIT_BYTES,
     .meaning = "the smallest message that reaches half of that B"},
    {"mpi.{pattern}.{segment}.from", UNIT_BYTES, .meaning = "where the segment begins"},
    {"mpi.{pattern}.{segment}.latency", UNIT_SECONDS, .roles = KEY_UNRANKED, .meaning = "its L"},
    {"mpi.{pattern}.{segment}.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_UNRANKED, .meaning = "its B"},
    {"mpi.{pattern}.line.latency", UNIT_SECONDS, .meaning = "L of the fit as one line"},
    {"mpi.{pattern}.line.bandwidth", UNIT_BYTES_PER_SECOND, .meaning = "B of the fit as one line"},
    {"mpi.{pattern}.{error,line.error}.{median,worst}", UNIT_RATIO,
     .meaning = "the two fits' relative errors, each size left out in turn"},
    {"mpi.{scope}.windowed.bandwidth", UNIT_BYTES_PER_SECOND,
     .meaning = "osu_bw's highest rate, from an import"},
    {"mpi.{collective}.time", UNIT_SECONDS, .roles = KEY_MAIN,
     .meaning = "on all ranks; with @ranks=N, on N in all"},
    {"mpi.{collective}.growth", UNIT_COUNT, .roles = KEY_MAIN,
     .meaning = "with ranks: 0 constant, 1 logarithmic, 2 linear"},
    {"mpi.{pattern}.time", UNIT_SECONDS, .roles = KEY_CURVE, .meaning = "time by message size"},
    {"mpi.{collective}.time", UNIT_SECONDS, .roles = KEY_CURVE, .meaning = "time by ranks"},
    {"mpi.{ranks,nodes}", UNIT_COUNT, .roles = KEY_FACT, .meaning = "in all, as used"},
    {"mpi.library", UNIT_COUNT, .roles = KEY_TEXT, .meaning = "what the library calls itself"},
    {.pattern = NULL},
};

const KeyTable mpi_keys = {.rows = rows, .terms = terms, .several_nodes = "mpi.inter."};
