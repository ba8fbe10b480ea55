/* The timed loops: each repeats one OpenMP construct around a short delay. */
#ifndef RAFTER_DRIVERS_OPENMP_CONSTRUCTS_H
#define RAFTER_DRIVERS_OPENMP_CONSTRUCTS_H

#include <stdint.h>

typedef struct {
    int threads, chunk;
    uint64_t iterations;
} Repetition;

/* What one iteration holds, along the path that decides its time. */
typedef struct {
    double constructs, delays;
} Content;

typedef enum {
    CONSTRUCT_REFERENCE,
    CONSTRUCT_PLAIN,
    CONSTRUCT_CHUNKED,
    CONSTRUCT_USERS_SCHEDULE, /* means something only with OMP_SCHEDULE */
    CONSTRUCT_NESTED
} ConstructKind;

typedef struct {
    const char *name;
    ConstructKind kind;
    /* It has one of these: every thread of a region runs the first, and the second opens regions itself. */
    void (*within)(const Repetition *repetition);
    void (*around)(const Repetition *repetition);
    Content (*content)(int threads);
} Construct;

/* A NULL name ends it. */
extern const Construct constructs[];

/* Returns the seconds from the first thread's start to the last one's end. */
double construct_time(const Construct *construct, const Repetition *repetition);

#endif
