# The scripted matrices have the gaps that the worker would leave.

$(BUILD)/tests/test_core_groups: $(call objects,drivers/cpu/cores/pairs.c)

$(BUILD)/tests/bench-threads: $(OBJ)/tests/bench/threads.o
	$(call link,$(CC),$(OPENMP_FLAGS))
$(OBJ)/tests/bench/threads.o: PART_FLAGS = $(OPENMP_FLAGS)
BENCH_PROGRAMS += $(BUILD)/tests/bench-threads
