/* The table of the GPU worker's settings. */
#include "gpu/settings.h"

#define AT(field) offsetof(GpuSettings, field)

const Option gpu_options[] = {
    WORKER_OPTIONS("45"),
    {"backend", OPTION_CHOICE, AT(backend), "any", 0, 0, "any|cuda|opencl",
     "how to reach the devices; any prefers CUDA, and only opencl also measures a CPU"},
    {"device", OPTION_INTEGER, AT(device), NULL, 0, 1023, NULL, "measure only this device (default: each)"},
    {"sizes-per-octave", OPTION_INTEGER, AT(sizes_per_octave), "2", 1, 8, NULL,
     "the sweep's working sets per doubling of size"},
    {"memory", OPTION_SIZE, AT(memory), "4GiB", 0x1p23, 0x1p36, NULL,
     "the most for the sweep and the matrices; at most half of the device's free memory is used"},
    {"transfer-size", OPTION_SIZE, AT(transfer_size), "256MiB", 0x1p20, 0x1p34, NULL, "the largest transfer"},
    {"study-size", OPTION_SIZE, AT(study_size), "256MiB", 0x1p12, 0x1p36, NULL,
     "the memory study's largest working set, and so the most managed memory"},
    {"most-reuses", OPTION_INTEGER, AT(most_reuses), "100", 1, 10000, NULL,
     "the memory study's most launches per cycle"},
    {"host-stride", OPTION_SIZE, AT(host_stride), "4KiB", 4, 0x1p12, NULL,
     "the distance between the words that the study's host pass changes"},
    {"patience", OPTION_NUMBER, AT(patience), "90", 0.1, 86400, NULL,
     "the seconds after which a silent device is given up"},
    OPTIONS_END,
};
