/* The node's devices, each once, with the back ends that reach it. */
#ifndef RAFTER_GPU_ROSTER_H
#define RAFTER_GPU_ROSTER_H

#include "gpu/device.h"
#include "gpu/settings.h"

enum { MOST_GPUS = 256, MOST_ROUTES = 3 };

typedef struct {
    const DeviceOperations *operations;
    int index; /* among the back end's devices */
    DeviceInfo info;
} Route;

typedef struct {
    char name[16];             /* "gpu0" */
    Route routes[MOST_ROUTES]; /* the preferred one first */
    int route_count;
    Failure trouble; /* STATUS_DONE while there is none */
    bool was_studied;
} Gpu;

typedef struct {
    Gpu gpus[MOST_GPUS];
    int count;
    Failure cuda_trouble; /* STATUS_DONE unless a driver is there and a call to it failed */
} Roster;

/* Fills a roster, which must lie in memory from apart_allocate, with the devices that the settings ask for.
 * STATUS_UNAVAILABLE when there is none. */
bool roster_fill(Roster *roster, const GpuSettings *settings, Failure *failure);

/* Whether two devices are of one model, and so should measure alike. */
bool gpu_is_like(const Gpu *gpu, const Gpu *other);

/* The name with what finds the device in the vendor's tools: "gpu0 (PCI 0000:3b:00.0, UUID GPU-...)". */
typedef struct {
    char text[128];
} GpuTitle;
GpuTitle gpu_title(const Gpu *gpu);

#endif
