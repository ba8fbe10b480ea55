# The GPU worker on a scripted device and on a disguised CPU, and the benchmark's plain copies, which need CUDA.

$(OBJ)/tests/gpu/emulator.o: tests/gpu/emulator.cpp tests/gpu/emulator.h $(GPU_KERNEL_SOURCES) $(C_TOOLCHAIN)
	$(call say,CXX) $(CC) -x c++ -std=c++11 -I. -Wall -fno-exceptions -fno-rtti -fno-strict-aliasing \
		-Wno-unknown-pragmas -Wno-pass-failed $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/tests/rafter-gpu-scripted: $(GPU_OBJECTS) $(OBJ)/tests/gpu/scripted_device.o $(OBJ)/tests/gpu/emulator.o \
		$(OBJ)/tests/gpu/script.o $(OBJ)/gpu/cuda/nvidia.o $(HARNESS_OBJECTS) $(SERIAL_TEAM)
	$(call link,$(CC),)

$(BUILD)/tests/rafter-gpu-disguised: $(GPU_OBJECTS) $(OBJ)/tests/gpu/disguise.o $(OPENCL_OBJECTS) \
		$(OBJ)/gpu/cuda/device_without_cuda.o $(HARNESS_OBJECTS) $(SERIAL_TEAM)
	$(call link,$(CC),-Xlinker --wrap=opencl_load -ldl -pthread)

$(BUILD)/tests/plain-copies: tests/gpu/plain_copies.cu $(OBJ)/gpu/pci.o
	$(call say,NVCC) $(NVCC) -I. $(NVCCFLAGS) $^ -o $@

TEST_PROGRAMS += $(BUILD)/tests/rafter-gpu-scripted $(if $(HAVE_OPENCL),$(BUILD)/tests/rafter-gpu-disguised)
BENCH_PROGRAMS += $(if $(HAVE_NVCC),$(BUILD)/tests/plain-copies)
