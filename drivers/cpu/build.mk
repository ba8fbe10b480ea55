# The CPU worker, and with an MPI compiler the hybrid worker: the same objects with the MPI team.

CPU_OBJECTS := $(call objects,$(call find,drivers/cpu,*.c))
$(filter-out %/settings.o,$(CPU_OBJECTS)): PART_FLAGS = $(NODE_FLAGS)

$(BIN)/rafter-cpu: $(CPU_OBJECTS) $(NODE_OBJECTS) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(SERIAL_TEAM)
	$(call link,$(CC),$(NODE_LIBRARIES))

$(BIN)/rafter-hybrid: $(CPU_OBJECTS) $(NODE_OBJECTS) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(MPI_TEAM)
	$(call link,$(MPICC),$(NODE_LIBRARIES))

.PHONY: worker-cpu worker-hybrid
worker-cpu: $(BIN)/rafter-cpu
worker-hybrid: $(BIN)/rafter-hybrid
PROGRAMS += $(BIN)/rafter-cpu $(if $(HAVE_MPI),$(BIN)/rafter-hybrid)
