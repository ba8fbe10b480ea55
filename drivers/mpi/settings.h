/* The MPI worker's settings. The front end links the table too, to check configurations. */
#ifndef RAFTER_MPI_SETTINGS_H
#define RAFTER_MPI_SETTINGS_H

#include <stdint.h>

#include "common/options.h"
#include "common/records.h"

#define TEST_RING "ring"
#define TEST_COLLECTIVE "collective"
#define TEST_LINK "link"
#define VARIANT_COLD "cold"

enum { MOST_EXTRA_SIZES = 128, MOST_LINK_ROUNDS = 64, LINK_SMALL_BYTES = 8 };

typedef enum { TESTS_ALL, TESTS_PINGPONG, TESTS_RING, TESTS_COLLECTIVES, TESTS_LINKS } MpiTests;

typedef struct {
    WorkerSettings worker;
    int tests; /* an MpiTests */
    int extra_sizes, visits, link_rounds;
    double sample_seconds;
    uint64_t largest, cold_memory;
} MpiSettings;

extern const Option mpi_options[];

#endif
