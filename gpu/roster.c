/* Asks the back ends for their devices. */
#include "gpu/roster.h"

#include <stdio.h>
#include <string.h>

#include "gpu/apart.h"

typedef struct {
    Roster *roster;
    int backend;
    bool wants_cpus; /* and no other devices */
} Search;

/* The parts of one card can share a PCI address, so a driver's devices are never taken for each other. */
static bool is_reached_by(const Gpu *gpu, const Route *route)
{
    for (int i = 0; i < gpu->route_count; i++)
        if (strcmp(gpu->routes[i].info.driver, route->info.driver) == 0)
            return false;
    const DeviceInfo *known = &gpu->routes[0].info, *info = &route->info;
    return (info->is_cpu && known->is_cpu) ||
           (info->pci_address[0] && strcmp(known->pci_address, info->pci_address) == 0) ||
           (info->uuid[0] && strcmp(known->uuid, info->uuid) == 0);
}

static void add_route(Roster *roster, const Route *route, const Failure *trouble)
{
    Gpu *gpu = roster->gpus;
    while (gpu < roster->gpus + roster->count && !is_reached_by(gpu, route))
        gpu++;
    if (gpu == roster->gpus + MOST_GPUS || gpu->route_count == MOST_ROUTES)
        return;
    if (gpu->route_count == 0) {
        snprintf(gpu->name, sizeof gpu->name, "gpu%d", roster->count++);
        gpu->trouble = *trouble;
    }
    gpu->routes[gpu->route_count++] = *route;
}

/* Fails, with the reason, when it adds none. */
static bool add_devices(void *context, Failure *reason)
{
    const Search *search = context;
    bool is_cuda = search->backend == BACKEND_CUDA, has_added = false;
    const DeviceOperations *operations = is_cuda ? &cuda_operations : &opencl_operations;
    int count = 0;
    if (!operations->count(&count, reason))
        return false;
    for (int index = 0; index < count; index++) {
        Route route = {.operations = operations, .index = index};
        Failure trouble = {.status = STATUS_DONE};
        operations->describe(index, &route.info, &trouble);
        if (route.info.is_cpu != search->wants_cpus)
            continue;
        add_route(search->roster, &route, &trouble);
        has_added = true;
    }
    if (count == 0)
        return fail(reason, STATUS_UNAVAILABLE, "no %s device is visible", is_cuda ? "CUDA" : "OpenCL");
    return has_added ||
           fail(reason, STATUS_UNAVAILABLE, "OpenCL offers only the CPU, which --backend opencl measures");
}

/* Each search has its own process, so that a broken driver hides no devices of the other back end. CPUs come
 * last, so that they do not change the numbers of the GPUs. */
static bool add_all(Roster *roster, int backend, Patience patience, Failure *failure)
{
    Failure cuda = {.status = STATUS_DONE}, opencl = cuda;
    if (backend != BACKEND_OPENCL)
        apart_run(add_devices, &(Search){roster, BACKEND_CUDA, false}, patience, &cuda);
    if (cuda.status == STATUS_FAILED)
        roster->cuda_trouble = cuda;
    if (backend != BACKEND_CUDA)
        apart_run(add_devices, &(Search){roster, BACKEND_OPENCL, false}, patience, &opencl);
    if (backend == BACKEND_OPENCL)
        apart_run(add_devices, &(Search){roster, BACKEND_OPENCL, true}, patience, &opencl);
    return roster->count > 0 || fail(failure, STATUS_UNAVAILABLE, "%s%s%s", cuda.message,
                                     backend == BACKEND_ANY ? ", and " : "", opencl.message);
}

bool roster_fill(Roster *roster, const GpuSettings *settings, Failure *failure)
{
    if (!add_all(roster, settings->backend, (Patience){settings->patience, NULL}, failure))
        return false;
    if (settings->device == EVERY_DEVICE)
        return true;
    if (settings->device >= roster->count)
        return fail(failure, STATUS_BAD_INPUT, "there is no device %d; the last one is %d", settings->device,
                    roster->count - 1);
    memmove(roster->gpus, &roster->gpus[settings->device], sizeof(Gpu));
    roster->count = 1;
    return true;
}

bool gpu_is_like(const Gpu *gpu, const Gpu *other)
{
    const DeviceInfo *info = &gpu->routes[0].info, *others = &other->routes[0].info;
    return strcmp(info->model, others->model) == 0 && info->multiprocessors == others->multiprocessors;
}

GpuTitle gpu_title(const Gpu *gpu)
{
    const DeviceInfo *info = &gpu->routes[0].info;
    bool has_address = info->pci_address[0], has_uuid = info->uuid[0], has_any = has_address || has_uuid;
    GpuTitle title;
    snprintf(title.text, sizeof title.text, "%s%s%s%s%s%s%s%s", gpu->name, has_any ? " (" : "",
             has_address ? "PCI " : "", info->pci_address, has_address && has_uuid ? ", " : "",
             has_uuid ? "UUID " : "", info->uuid, has_any ? ")" : "");
    return title;
}
