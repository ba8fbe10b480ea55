/* Calls NVML through its binary interface, so that the build needs none of its files. */
#include "gpu/cuda/nvml.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>

/* From nvmlReturn_t. */
enum { SUCCESS = 0, INSUFFICIENT_SIZE = 7 };

typedef int (*StartOrStop)(void);
typedef int (*Find)(const char *uuid, void **device);
typedef int (*List)(void *device, unsigned *count, void *processes);

int nvml_count_processes(const char *uuid)
{
    void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW | RTLD_LOCAL), *device = NULL;
    if (!library)
        return 0;
    StartOrStop start = (StartOrStop)dlsym(library, "nvmlInit_v2"),
                stop = (StartOrStop)dlsym(library, "nvmlShutdown");
    Find find = (Find)dlsym(library, "nvmlDeviceGetHandleByUUID");
    /* Its versions differ only in the entries of the list, and a list without room gives just the count. */
    List list = (List)dlsym(library, "nvmlDeviceGetComputeRunningProcesses_v3");
    list = list ? list : (List)dlsym(library, "nvmlDeviceGetComputeRunningProcesses");
    if (!start || !stop || !find || !list || start() != SUCCESS)
        return 0;
    unsigned count = 0;
    bool is_known = find(uuid, &device) == SUCCESS && list(device, &count, NULL) == INSUFFICIENT_SIZE;
    stop();
    return is_known ? (int)count : 0;
}
