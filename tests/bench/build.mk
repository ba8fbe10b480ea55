# Other people's tuned loops, for the roofs to be held against.

$(OBJ)/tests/bench/libraries.o: PART_FLAGS = $(call package_flags,openblas)
$(BUILD)/tests/bench-libraries: $(OBJ)/tests/bench/libraries.o $(OBJ)/kernels/kernel.o
	$(call link,$(CC),$(call package_libraries,openblas))
BENCH_PROGRAMS += $(BUILD)/tests/bench-libraries

$(BUILD)/tests/bench-chase: $(OBJ)/tests/bench/chase.o
	$(call link,$(CC))
BENCH_PROGRAMS += $(BUILD)/tests/bench-chase
