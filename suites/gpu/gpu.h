/* What the fit, the summary and the charts know about a GPU: the keys of its transfers and
 * memory study. */
#ifndef RAFTER_MODEL_GPU_H
#define RAFTER_MODEL_GPU_H

#include "fit/series.h"

/* "gpu0", "gpu1", ...: the devices that have a figure, as an array of texts that owns them. */
GPtrArray *gpu_devices(const Machine *machine);

typedef struct {
    const char *name, *label;
} GpuWord;

/* Transfers are DEVICE.DIRECTION.MEMORY, and the study's curves DEVICE.study.MODE@reuse=K. */
enum { GPU_DIRECTIONS = 3, GPU_HOST_MEMORIES = 2 };
enum { STUDY_PAGEABLE, STUDY_PINNED, STUDY_ZERO_COPY, STUDY_UNIFIED, STUDY_PREFETCH, STUDY_MODES };
extern const GpuWord gpu_directions[GPU_DIRECTIONS], gpu_host_memories[GPU_HOST_MEMORIES],
    study_modes[STUDY_MODES];

/* The study's working sets and reuses, each once and rising. */
typedef struct {
    const Machine *machine;
    const char *device;
    GArray *sizes, *reuses; /* of double */
} StudyGrid;

StudyGrid study_grid(const Machine *machine, const char *device);
void study_grid_clear(StudyGrid *grid);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StudyGrid, study_grid_clear)

/* NAN where the cell is unmeasured. */
double study_bandwidth(const StudyGrid *grid, int mode, double size, double reuse);

/* True when the device has the mode, but this cell of it is unmeasured. The grid must not be empty. */
bool study_lacks(const StudyGrid *grid, int mode, double size, double reuse);

/* The fastest mode in the cell. -1 when there is none, or when one that is unmeasured there might be faster.
 */
int study_winner(const StudyGrid *grid, double size, double reuse);

#endif
