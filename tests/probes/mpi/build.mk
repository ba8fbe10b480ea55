# Programs for the MPI probe to record, by each of Debian's MPIs. Like users' programs, they have no sanitizer.

TRACED_FLAGS = $(BASE_FLAGS) -O0 -g -pthread
TRACED_MPIS := $(foreach name,openmpi mpich,$(if $(shell command -v mpicc.$(name)),$(name)))
TRACED_FORTRAN := $(if $(shell command -v gfortran),$(TRACED_MPIS:%=$(BUILD)/tests/bindings.%))

$(BUILD)/tests/%.openmpi: tests/probes/mpi/%.c
	$(call say,CC) mpicc.openmpi $(TRACED_FLAGS) $< -o $@
# GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too short.
$(BUILD)/tests/%.mpich: tests/probes/mpi/%.c
	$(call say,CC) mpicc.mpich $(TRACED_FLAGS) -w $< -o $@
$(TRACED_FORTRAN): $(BUILD)/tests/bindings.%: tests/probes/mpi/bindings.F90
	$(call say,FC) mpifort.$* -w -ffree-line-length-none $< -o $@

$(BUILD)/tests/fast_clock.so: tests/probes/mpi/fast_clock.c
	$(call say,CC) $(CC) $(TRACED_FLAGS) -shared -fPIC $< -o $@
$(BUILD)/tests/print_events: $(OBJ)/tests/probes/mpi/print_events.o
	$(call link,$(CC))

TEST_PROGRAMS += $(foreach name,every_call scenes,$(TRACED_MPIS:%=$(BUILD)/tests/$(name).%)) $(TRACED_FORTRAN) \
	$(BUILD)/tests/fast_clock.so $(BUILD)/tests/print_events
BENCH_PROGRAMS += $(TRACED_MPIS:%=$(BUILD)/tests/call_cost.%) $(BUILD)/tests/print_events
