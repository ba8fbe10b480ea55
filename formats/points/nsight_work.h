/* What one launch did, from whichever metrics were collected. */
#ifndef RAFTER_NSIGHT_WORK_H
#define RAFTER_NSIGHT_WORK_H

#include "formats/points/nsight.h"

/* Bits of NsightWork.known. Each precision has one for add, mul and fma. */
enum {
    KNOWN_TIME = 1,
    KNOWN_TENSOR = 2,
    KNOWN_LEVEL = 4,
    KNOWN_LEVELS = 7 * KNOWN_LEVEL,
    KNOWN_OPERATION = 32,
    KNOWN_OPERATIONS = 511 * KNOWN_OPERATION,
};

/* What is not known is 0. */
typedef struct {
    guint known;
    double seconds, bytes[NSIGHT_LEVELS], flops[NSIGHT_PRECISIONS];
    double matrix_instructions; /* per warp */
    double move_flops;      /* of the FP16 FMAs that are taken for loads of constants, and not in `flops` */
    bool may_be_plain_fp16; /* the matrix instructions may all be FP16 FMAs */
    bool has_uncounted_matrices;
} NsightWork;

NsightWork nsight_work(const NsightLaunch *launch);

void nsight_work_add(NsightWork *sum, const NsightWork *work);

/* How many of add, mul and fma were collected in that precision. */
int nsight_work_operations(const NsightWork *work, int precision);

#endif
