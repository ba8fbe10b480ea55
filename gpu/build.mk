# The GPU worker, with each back end whose tools are installed. WITHOUT="cuda" or "opencl" leaves one out.

HAVE_NVCC := $(if $(filter cuda,$(WITHOUT)),,$(shell command -v $(firstword $(NVCC))))
HAVE_OPENCL := $(call have,opencl,CL/cl.h)
# Compute capabilities, such as "80 90". The last also goes in as PTX, for newer devices.
CUDA_ARCHS ?= $(shell $(NVCC) --list-gpu-code | sed 's/sm_//' | sort -n)
NVCCFLAGS ?= -O2

# $(call nvcc_setting,NAME): where nvcc itself looks for headers or libraries.
nvcc_setting = $(subst ",,$(shell $(NVCC) --dryrun -c gpu/cuda/kernels.cu 2>&1 | sed -n 's/^.. $1=//p'))
CUDA_INCLUDES = $(patsubst -I%,-isystem %,$(call nvcc_setting,INCLUDES))
CUDA_FOLDERS = $(filter-out %/stubs,$(patsubst -L%,%,$(filter -L%,$(call nvcc_setting,LIBRARIES))))
# The run path lets the worker find this toolkit's cuBLAS, which NVIDIA's HPC SDK keeps in a tree beside the toolkit.
CUDA_MATH_FOLDERS = $(wildcard $(shell printf '%s\n' $(realpath $(CUDA_FOLDERS)) | \
	sed -n 's|\(.*\)/cuda/\([0-9.]*\)/.*|\1/math_libs/\2/lib64|p'))
CUDA_LIBRARIES = $(foreach folder,$(CUDA_FOLDERS) $(CUDA_MATH_FOLDERS),-L$(folder) -Xlinker -rpath -Xlinker $(folder)) \
	-lcudart_static -lstdc++ -ldl -lrt -pthread
NVCC_THREADS = $(if $(shell $(NVCC) --help | grep -e --threads),--threads 0)
CUDA_TARGETS = $(foreach arch,$(CUDA_ARCHS),-gencode arch=compute_$(arch),code=sm_$(arch)) \
	$(foreach arch,$(lastword $(CUDA_ARCHS)),-gencode arch=compute_$(arch),code=compute_$(arch))

GPU_OBJECTS := $(call objects,$(wildcard gpu/*.c))
# The only C that sees the toolkit.
CUDA_SOURCES := gpu/cuda/device_with_cuda.c gpu/cuda/blas.c
GPU_KERNEL_SOURCES := gpu/cuda/kernels.cu gpu/cuda/kernels.h gpu/cuda/primitives.cuh gpu/kernels.h
CUDA_OBJECTS := $(if $(HAVE_NVCC),$(call objects,$(CUDA_SOURCES) gpu/cuda/nvidia.c gpu/cuda/nvml.c) \
	$(OBJ)/gpu/cuda/kernels.cu.o,$(OBJ)/gpu/cuda/device_without_cuda.o)
OPENCL_SOURCES := $(filter-out %_without_opencl.c,$(wildcard gpu/opencl/*.c))
OPENCL_OBJECTS := $(if $(HAVE_OPENCL),$(call objects,$(OPENCL_SOURCES)) $(OBJ)/generated/opencl_kernels.o, \
	$(OBJ)/gpu/opencl/device_without_opencl.o)
$(call objects,$(CUDA_SOURCES)): PART_FLAGS = $(CUDA_INCLUDES)

GPU_TOOLCHAIN := $(OBJ)/gpu/toolchain
GPU_IDENTITY := $(if $(HAVE_NVCC),$(call identity,$(NVCC),--version) $(NVCCFLAGS) $(CUDA_ARCHS))
$(call toolchain,$(GPU_TOOLCHAIN),GPU_IDENTITY)

$(OBJ)/gpu/cuda/kernels.cu.o: $(GPU_KERNEL_SOURCES) $(GPU_TOOLCHAIN)
	$(call say,NVCC) $(NVCC) -I. $(NVCCFLAGS) -Xcompiler -fPIC $(NVCC_THREADS) $(CUDA_TARGETS) -c $< -o $@

$(call objects,$(CUDA_SOURCES)): $(GPU_TOOLCHAIN)

$(BUILD)/generated/opencl_kernels.c: gpu/opencl/kernels.cl
	$(call say,GEN) { echo 'const char opencl_kernel_source[] = {'; od -An -v -tu1 $< | sed 's/[0-9]\+/&,/g'; echo '0};'; } >$@
$(OBJ)/generated/opencl_kernels.o: $(BUILD)/generated/opencl_kernels.c $(C_TOOLCHAIN)
	$(call compile,$(CC))

$(BIN)/rafter-gpu: $(GPU_OBJECTS) $(CUDA_OBJECTS) $(OPENCL_OBJECTS) $(HARNESS_OBJECTS) $(SERIAL_TEAM) $(GPU_TOOLCHAIN) \
		| check-gpu-tools
	$(call link,$(CC),$(if $(HAVE_NVCC),$(CUDA_LIBRARIES)) -ldl -pthread)

.PHONY: worker-gpu check-gpu-tools
worker-gpu: $(BIN)/rafter-gpu
check-gpu-tools:
	$(if $(HAVE_NVCC)$(HAVE_OPENCL),,$(error the GPU worker needs nvcc on the PATH or in NVCC, or OpenCL's headers))

PROGRAMS += $(if $(HAVE_NVCC)$(HAVE_OPENCL),$(BIN)/rafter-gpu)
ifneq ($(HAVE_NVCC),)
$(CUDA_SOURCES:%=$(BUILD)/lint/%.stamp): LINT_FLAGS += $(CUDA_INCLUDES)
else
$(CUDA_SOURCES:%=$(BUILD)/lint/%.stamp):
	@echo '  $(@F:.stamp=) is not linted: that needs the CUDA toolkit'
endif
