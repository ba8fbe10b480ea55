# The CPU worker, and with an MPI compiler the hybrid worker: the same objects with the MPI team.

CPU_OBJECTS := $(call objects,$(filter-out %/plain_loops.c,$(call find,drivers/cpu,*.c)))
$(filter-out %/settings.o,$(CPU_OBJECTS)): PART_FLAGS = $(NODE_FLAGS)

$(OBJ)/drivers/cpu/cores/lines.o: PART_FLAGS = $(TIMED_FLAGS)

LOOP_VARIANTS := $(ISAS:%=$(OBJ)/drivers/cpu/loops/plain_loops-%.o)
$(LOOP_VARIANTS): $(OBJ)/drivers/cpu/loops/plain_loops-%.o: drivers/cpu/loops/plain_loops.c kernels/build.mk $(C_TOOLCHAIN)
	$(call compile,$(CC),$(PLAIN_FLAGS) $(call variant_flags,$*,64))
LOOP_FINDER := $(OBJ)/drivers/cpu/loops/plain_loops_find.o
$(LOOP_FINDER): PART_FLAGS = -D'ISA_LIST=$(ISA_LIST)'
$(LOOP_FINDER): kernels/build.mk
CPU_OBJECTS += $(LOOP_VARIANTS)

$(BIN)/rafter-cpu: $(CPU_OBJECTS) $(NODE_OBJECTS) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(SERIAL_TEAM)
	$(call link,$(CC),$(NODE_LIBRARIES))

$(BIN)/rafter-hybrid: $(CPU_OBJECTS) $(NODE_OBJECTS) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(MPI_TEAM)
	$(call link,$(MPICC),$(NODE_LIBRARIES))

.PHONY: worker-cpu worker-hybrid
worker-cpu: $(BIN)/rafter-cpu
worker-hybrid: $(BIN)/rafter-hybrid
PROGRAMS += $(BIN)/rafter-cpu $(if $(HAVE_MPI),$(BIN)/rafter-hybrid)
