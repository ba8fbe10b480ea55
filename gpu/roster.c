/* Asks the back ends for their devices. */
#include "gpu/roster.h"

#include <stdio.h>
#include <string.h>

static void add_route(Roster *roster, const DeviceOperations *operations, int index)
{
    Gpu *gpu = &roster->gpus[roster->count];
    snprintf(gpu->name, sizeof gpu->name, "gpu%d", roster->count++);
    Route *route = &gpu->routes[gpu->route_count++];
    *route = (Route){.operations = operations, .index = index};
    operations->describe(index, &route->info, &gpu->trouble);
}

bool roster_fill(Roster *roster, const GpuSettings *settings, Failure *failure)
{
    int count = 0;
    if (!device_operations.count(&count, failure))
        return false;
    if (count == 0)
        return fail(failure, STATUS_UNAVAILABLE, "no CUDA device is visible");
    for (int index = 0; index < count && index < MOST_GPUS; index++)
        add_route(roster, &device_operations, index);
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
