# The MPI worker. MPICC compiles all of it, because a simulator's wrapper replaces the clock and links differently.

MPI_WORKER_SOURCES := $(wildcard drivers/mpi/*.c) $(HARNESS_SOURCES) drivers/harness/team_mpi.c
MPI_WORKER_OBJECTS := $(call mpi_objects,$(MPI_WORKER_SOURCES))

$(BIN)/rafter-mpi: $(MPI_WORKER_OBJECTS)
	$(call link,$(MPICC))

.PHONY: worker-mpi
worker-mpi: $(BIN)/rafter-mpi
PROGRAMS += $(if $(HAVE_MPI),$(BIN)/rafter-mpi)
