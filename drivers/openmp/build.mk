# The OpenMP worker. It measures the runtime of the compiler that builds it.

OPENMP_OBJECTS := $(call objects,$(wildcard drivers/openmp/*.c))
$(filter-out %/settings.o,$(OPENMP_OBJECTS)): PART_FLAGS = $(NODE_FLAGS)
$(OBJ)/drivers/openmp/constructs.o: PART_FLAGS = $(TIMED_FLAGS) $(OPENMP_FLAGS)

$(BIN)/rafter-openmp: $(OPENMP_OBJECTS) $(NODE_OBJECTS) $(HARNESS_OBJECTS) $(SERIAL_TEAM)
	$(call link,$(CC),$(NODE_LIBRARIES) -ldl)

.PHONY: worker-openmp
worker-openmp: $(BIN)/rafter-openmp
PROGRAMS += $(BIN)/rafter-openmp
