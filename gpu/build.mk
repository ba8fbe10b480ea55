# The GPU worker. nvcc compiles the kernels; the files named cuda_*.c are the only C that sees the toolkit.

HAVE_NVCC := $(shell command -v $(firstword $(NVCC)))
# Compute capabilities, such as "80 90". The last also goes in as PTX, for newer devices.
CUDA_ARCHS ?= $(shell $(NVCC) --list-gpu-code | sed 's/sm_//' | sort -n)
NVCCFLAGS ?= -O2

# $(call nvcc_setting,NAME): where nvcc itself looks for headers or libraries.
nvcc_setting = $(subst ",,$(shell $(NVCC) --dryrun -c gpu/kernels.cu 2>&1 | sed -n 's/^.. $1=//p'))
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

CUDA_SOURCES := $(wildcard gpu/cuda_*.c)
GPU_OBJECTS := $(call objects,$(filter-out $(CUDA_SOURCES),$(wildcard gpu/*.c gpu/cuda/*.c)))
GPU_KERNEL_SOURCES := gpu/kernels.cu gpu/kernels.h gpu/primitives.cuh
$(call objects,$(CUDA_SOURCES)): PART_FLAGS = $(CUDA_INCLUDES)

GPU_TOOLCHAIN := $(OBJ)/gpu/toolchain
GPU_IDENTITY := $(if $(HAVE_NVCC),$(call identity,$(NVCC),--version) $(NVCCFLAGS) $(CUDA_ARCHS))
$(call toolchain,$(GPU_TOOLCHAIN),GPU_IDENTITY)

$(OBJ)/gpu/kernels.cu.o: $(GPU_KERNEL_SOURCES) $(GPU_TOOLCHAIN) | check-nvcc
	$(call say,NVCC) $(NVCC) -I. $(NVCCFLAGS) -Xcompiler -fPIC $(NVCC_THREADS) $(CUDA_TARGETS) -c $< -o $@

$(call objects,$(CUDA_SOURCES)): $(GPU_TOOLCHAIN) | check-nvcc
$(BIN)/rafter-gpu: $(GPU_OBJECTS) $(call objects,$(CUDA_SOURCES)) $(OBJ)/gpu/kernels.cu.o $(HARNESS_OBJECTS) $(SERIAL_TEAM)
	$(call link,$(CC),$(CUDA_LIBRARIES))

.PHONY: worker-gpu check-nvcc
worker-gpu: $(BIN)/rafter-gpu
check-nvcc:
	$(if $(HAVE_NVCC),,$(error the GPU worker needs nvcc: put it on the PATH, or set NVCC))

ifneq ($(HAVE_NVCC),)
PROGRAMS += $(BIN)/rafter-gpu
$(CUDA_SOURCES:%=$(BUILD)/lint/%.stamp): LINT_FLAGS += $(CUDA_INCLUDES)
else
$(CUDA_SOURCES:%=$(BUILD)/lint/%.stamp):
	@echo '  $(@F:.stamp=) is not linted: that needs the CUDA toolkit'
endif
