/* What a loop does with its bytes at one level. */
#ifndef RAFTER_MODEL_MIX_H
#define RAFTER_MODEL_MIX_H

#include "model/vocabulary.h"

typedef enum {
    ACCESS_READ,     /* only read */
    ACCESS_WRITTEN,  /* only written */
    ACCESS_UPDATED,  /* read and written, and counted once */
    ACCESS_STREAMED, /* only written, with non-temporal stores */
    ACCESS_KINDS
} Access;

extern const char *const access_names[ACCESS_KINDS];

typedef struct {
    double bytes[ACCESS_KINDS];
} Mix;

/* Its named bytes, or with COUNTING_TRAFFIC those and the write-allocate reads. */
double mix_bytes(const Mix *mix, Counting counting);

/* The same proportions, coming to `bytes`. */
Mix mix_scaled(const Mix *mix, double bytes, Counting counting);

/* The kernels of the working-set sweep, with their numbers of arrays. A NULL name ends the table. */
typedef struct {
    const char *name;
    Mix arrays;
} KernelMix;
extern const KernelMix kernel_mixes[];

#endif
