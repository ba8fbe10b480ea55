# The MPI worker. MPICC compiles all of it, because a simulator's wrapper replaces the clock and links differently.

MPI_WORKER_SOURCES := $(wildcard drivers/mpi/*.c) $(HARNESS_SOURCES) drivers/harness/team_mpi.c
MPI_WORKER_OBJECTS := $(call mpi_objects,$(MPI_WORKER_SOURCES))

# Going back to an MPI whose objects are still there must link the workers again.
MPI_STAMP := $(BUILD)/linked-with-$(notdir $(firstword $(MPICC)))
$(MPI_STAMP):
	@mkdir -p $(@D) && rm -f $(BUILD)/linked-with-* && touch $@
$(BIN)/rafter-mpi $(BIN)/rafter-hybrid: $(if $(wildcard $(MPI_STAMP)),,mpi-changed) | $(MPI_STAMP)

$(BIN)/rafter-mpi: $(MPI_WORKER_OBJECTS)
	$(call link,$(MPICC))

.PHONY: worker-mpi mpi-changed
worker-mpi: $(BIN)/rafter-mpi
PROGRAMS += $(if $(HAVE_MPI),$(BIN)/rafter-mpi)
