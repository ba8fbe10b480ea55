# Programs that make traces: two generators, a program for SimGrid, and a solver for the benchmark.

MESSAGE_TESTS := tests/analysis/messages

$(BUILD)/tests/make-trace: $(OBJ)/$(MESSAGE_TESTS)/make_trace.o
	$(call link,$(CC))
TEST_PROGRAMS += $(BUILD)/tests/make-trace
BENCH_PROGRAMS += $(BUILD)/tests/make-trace

$(BUILD)/tests/make-archive: $(OBJ)/$(MESSAGE_TESTS)/make_archive.o
	$(call link,$(CC),$(call package_libraries,otf2))
TEST_PROGRAMS += $(if $(filter %_without_otf2.c,$(LEFT_OUT)),$(BUILD)/tests/make-archive)

# It takes none of the caller's flags: SimGrid's ranks switch stacks, which the sanitizers cannot follow.
$(BUILD)/tests/simulated: $(MESSAGE_TESTS)/simulated.c $(MESSAGE_TESTS)/events_writer.h common/trace_events.h
	$(call say,CC) smpicc $(BASE_FLAGS) -Wall -O1 $< -o $@
SIMULATED_PROGRAM := $(if $(shell command -v smpicc),$(BUILD)/tests/simulated)
TEST_PROGRAMS += $(SIMULATED_PROGRAM)
BENCH_PROGRAMS += $(SIMULATED_PROGRAM)

$(BUILD)/tests/bench-cg: $(call mpi_objects,$(MESSAGE_TESTS)/cg.c)
	$(call link,$(MPICC))
BENCH_PROGRAMS += $(if $(HAVE_MPI),$(BUILD)/tests/bench-cg)
