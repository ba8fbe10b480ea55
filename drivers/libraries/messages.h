/* What passes between the worker and rafter-blas, as packets on the latter's standard input. */
#ifndef RAFTER_DRIVERS_LIBRARIES_MESSAGES_H
#define RAFTER_DRIVERS_LIBRARIES_MESSAGES_H

#include <stdint.h>

#include "common/failure.h"

/* In this order: one of each of the first two, and then any number of products. */
typedef enum { REQUEST_LOAD, REQUEST_INTEGERS, REQUEST_PRODUCT } RequestKind;

typedef struct {
    RequestKind kind;
    int order, element_bytes;
    uint64_t calls;
} Request;

typedef struct {
    char name[160], file[1024];
} BlasIdentity;

typedef struct {
    Failure failure;
    BlasIdentity identity;
    double seconds, caller_cpu_seconds, process_cpu_seconds; /* of the calls */
    double cpu_share;                                        /* of the thread that had its CPU least */
} Reply;

#define WIDE_INTEGERS_ADVICE "takes 64-bit integers (ILP64); name the build with 32-bit integers (LP64)"

#endif
