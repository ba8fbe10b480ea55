# The files worker, and with an MPI compiler its parallel form.

FILES_WORKER := $(call objects,$(filter-out drivers/files/ranks_%,$(wildcard drivers/files/*.c))) $(HARNESS_OBJECTS)
FILES_MPI_WORKER := $(FILES_WORKER) $(MPI_OBJ)/drivers/files/ranks_mpi.o $(MPI_TEAM)

$(BIN)/rafter-files: $(FILES_WORKER) $(OBJ)/drivers/files/ranks_serial.o $(SERIAL_TEAM)
	$(call link,$(CC),-pthread)

$(BIN)/rafter-files-mpi: $(FILES_MPI_WORKER)
	$(call link,$(MPICC),-pthread)

FILES_PROGRAMS := $(BIN)/rafter-files $(if $(HAVE_MPI),$(BIN)/rafter-files-mpi)
.PHONY: worker-files
worker-files: $(FILES_PROGRAMS)
PROGRAMS += $(FILES_PROGRAMS)
