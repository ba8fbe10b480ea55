# What the MPI tests need: a worker whose MPI loses data, and the worker as built by MPICH and by SimGrid.

$(BUILD)/tests/test_mpi_worker: $(call objects,drivers/mpi/sizes.c drivers/mpi/buffers.c)
$(BUILD)/tests/test_pairing: $(call objects,drivers/mpi/pairing.c)

$(BUILD)/tests/rafter-mpi-corrupt: $(MPI_WORKER_OBJECTS) $(call mpi_objects,tests/drivers/mpi/corrupt.c)
	$(call link,$(MPICC))

# These take none of the caller's flags: SimGrid's ranks switch stacks, which the sanitizers cannot follow.
OTHER_MPI_WORKERS := $(foreach compiler,mpicc.mpich smpicc,$(if $(shell command -v $(compiler)),$(BUILD)/tests/rafter-mpi-by-$(compiler)))
$(OTHER_MPI_WORKERS): $(BUILD)/tests/rafter-mpi-by-%: $(MPI_WORKER_SOURCES) $(wildcard common/*.h drivers/mpi/*.h drivers/harness/*.h)
	$(call say,CC) $* $(BASE_FLAGS) -Wall -O1 $(MPI_WORKER_SOURCES) -lm -o $@

TEST_PROGRAMS += $(OTHER_MPI_WORKERS) $(if $(HAVE_MPI),$(BUILD)/tests/rafter-mpi-corrupt)
BENCH_PROGRAMS += $(filter %smpicc,$(OTHER_MPI_WORKERS))
