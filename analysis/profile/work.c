/* Sums, and the way from misses to a level's named bytes. */
#include "analysis/profile/work.h"

#include <math.h>

/* A level is uncertain when that many of its bytes hang on the cache's size, unless they are few beside those
 * of the level before. */
#define UNCERTAIN_SHARE 0.25
#define NOTABLE_SHARE 0.1

const char *const level_names[LEVELS] = {"l1", "l2", "l3", "dram"};
const char *const precision_names[PRECISIONS] = {"fp64", "fp32", "fp16", "bf16", "x87"};
const char *const width_names[WIDTHS] = {"scalar", "128", "256", "512"};

void work_add(Work *sum, const Work *part)
{
    for (int kind = 0; kind < WEIGHTS; kind++)
        sum->of[kind] += part->of[kind];
    for (int cache = 0; cache < PROFILE_MOST_CACHES; cache++)
        for (int kind = 0; kind < MISS_KINDS; kind++)
            sum->misses[cache][kind] += part->misses[cache][kind];
}

bool work_is_empty(const Work *work)
{
    return work->of[WEIGHT_INSTRUCTIONS] + work->of[WEIGHT_LOADED] + work->of[WEIGHT_STORED] == 0;
}

double work_flops_in_precision(const Work *work, Precision precision)
{
    double flops = 0;
    for (Width width = 0; width < WIDTHS; width++)
        flops += work->of[weight_of_flops(precision, width)];
    return flops;
}

double work_flops_in_width(const Work *work, Width width)
{
    double flops = 0;
    for (Precision precision = 0; precision < PRECISIONS; precision++)
        flops += work->of[weight_of_flops(precision, width)];
    return flops;
}

double work_flops(const Work *work)
{
    double flops = 0;
    for (Width width = 0; width < WIDTHS; width++)
        flops += work_flops_in_width(work, width);
    return flops;
}

Precision work_precision(const Work *work)
{
    Precision most = PRECISION_FP64;
    for (Precision precision = 0; precision < PRECISIONS; precision++)
        if (work_flops_in_precision(work, precision) > work_flops_in_precision(work, most))
            most = precision;
    return most;
}

Width work_width(const Work *work)
{
    Width most = WIDTH_SCALAR;
    for (Width width = 0; width < WIDTHS; width++)
        if (work_flops_in_width(work, width) > work_flops_in_width(work, most))
            most = width;
    return most;
}

bool level_has_bytes(Level level, int caches)
{
    return level == LEVEL_L1 || (level == LEVEL_DRAM ? caches > 0 : (int)level < caches);
}

static int cache_before(Level level, int caches)
{
    return level == LEVEL_DRAM ? caches - 1 : (int)level - 1;
}

/* A line that is read in and then dirtied is an update. One that another function read in is only written. */
Mix work_mix(const Work *work, Level level, int caches)
{
    if (level == LEVEL_L1)
        return (Mix){{[ACCESS_READ] = work->of[WEIGHT_LOADED], [ACCESS_WRITTEN] = work->of[WEIGHT_STORED]}};
    const double *misses = work->misses[cache_before(level, caches)];
    double updated = fmin(misses[MISS_READ], misses[MISS_DIRTIED]);
    return (Mix){{[ACCESS_READ] = misses[MISS_READ] - updated,
                  [ACCESS_WRITTEN] = misses[MISS_WRITTEN] + misses[MISS_DIRTIED] - updated,
                  [ACCESS_UPDATED] = updated,
                  [ACCESS_STREAMED] = level == LEVEL_DRAM ? work->of[WEIGHT_STREAMED] : 0}};
}

double work_bytes(const Work *work, Level level, int caches)
{
    Mix mix = work_mix(work, level, caches);
    return mix_bytes(&mix, COUNTING_NAMED);
}

bool work_is_uncertain(const Work *work, Level level, int caches)
{
    if (level == LEVEL_L1)
        return false;
    int cache = cache_before(level, caches);
    const double *misses = work->misses[cache];
    double in_doubt = misses[MISS_NEARLY] + misses[MISS_NARROWLY];
    return in_doubt > UNCERTAIN_SHARE * (misses[MISS_READ] + misses[MISS_WRITTEN]) &&
           in_doubt > NOTABLE_SHARE * work_bytes(work, (Level)cache, caches);
}
