/* The gpu suite: each device's roofs, transfers and memory modes. */
#include "suites/suite.h"

#include "gpu/settings.h"
#include "suites/gpu/fit_gpu.h"
#include "suites/gpu/parts.h"

const Suite gpu_suite = {
    .name = "gpu",
    .summary = "each GPU's roofs, transfers and memory modes",
    .method = "GPU kernels are timed on the device, with events, after a warm-up.",
    .options = gpu_options,
    .worker = "rafter-gpu",
    .needs = "nvcc or OpenCL's headers",
    .role = ROLE_SINGLE,
    .flags = SUITE_BY_DEFAULT,
    .seconds = {15, 45, 180},
    .keys = &gpu_keys,
    .fit = fit_gpu,
    .audit = audit_gpu,
    .remark = gpu_remark,
    .summarize = gpu_summarize,
    .draw = gpu_draw,
};
