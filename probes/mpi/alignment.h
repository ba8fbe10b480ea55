/* Measures how this rank's monotonic clock stands to the job's, which runs like that of rank 0. */
#ifndef RAFTER_PROBES_MPI_ALIGNMENT_H
#define RAFTER_PROBES_MPI_ALIGNMENT_H

#include <stdint.h>

/* In nanoseconds. */
typedef struct {
    int64_t offset; /* the job's clock less this one */
    int64_t error;  /* a bound */
    int64_t time;   /* when it was measured, on this clock */
} Alignment;

/* Both are collective. The first sets the job's clock to 0. */
Alignment alignment_start(void);
Alignment alignment_finish(void);

#endif
