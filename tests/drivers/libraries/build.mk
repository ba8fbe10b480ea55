# A BLAS with faults to choose from, and one with the names of a build for 64-bit integers.

STAND_IN_FLAGS := -O1 -shared -fPIC
$(BUILD)/tests/libstand-in.so: tests/drivers/libraries/stand_in.c $(C_TOOLCHAIN)
	$(call say,CC) $(CC) $(BASE_FLAGS) $(STAND_IN_FLAGS) $< -o $@
$(BUILD)/tests/libstand-in64.so: tests/drivers/libraries/stand_in.c $(C_TOOLCHAIN)
	$(call say,CC) $(CC) $(BASE_FLAGS) $(STAND_IN_FLAGS) -Ddgemm_=dgemm_64_ -Dsgemm_=sgemm_64_ $< -o $@
TEST_PROGRAMS += $(BUILD)/tests/libstand-in.so $(BUILD)/tests/libstand-in64.so

$(BUILD)/tests/test_library_threads: $(call objects,drivers/libraries/library_threads.c drivers/libraries/gang.c)
$(BUILD)/tests/test_library_threads: TEST_LIBRARIES = -pthread

# The benchmark's direct call.
$(OBJ)/tests/drivers/libraries/direct.o: PART_FLAGS = $(call package_flags,openblas)
$(BUILD)/tests/bench-direct-gemm: $(OBJ)/tests/drivers/libraries/direct.o $(OBJ)/kernels/kernel.o
	$(call link,$(CC),$(call package_libraries,openblas))
BENCH_PROGRAMS += $(BUILD)/tests/bench-direct-gemm
