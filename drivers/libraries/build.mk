# The libraries worker, and the program in which it runs the BLAS. That one links no OpenMP, so a BLAS gets its own.

LIBRARIES_SHARED := $(call objects,drivers/libraries/gang.c)
LIBRARIES_WORKER := $(call objects,$(addprefix drivers/libraries/,main.c caller.c sweep.c))
BLAS_CALLER := $(call objects,$(addprefix drivers/libraries/,serve.c blas.c product.c library_threads.c))
$(LIBRARIES_WORKER): PART_FLAGS = $(call package_flags,hwloc)

$(BIN)/rafter-libraries: $(LIBRARIES_WORKER) $(LIBRARIES_SHARED) $(OBJ)/drivers/libraries/settings.o $(NODE_OBJECTS) \
		$(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(SERIAL_TEAM) | $(BIN)/rafter-blas
	$(call link,$(CC),$(NODE_LIBRARIES))

$(BIN)/rafter-blas: $(BLAS_CALLER) $(LIBRARIES_SHARED) $(OBJ)/common/failure.o
	$(call link,$(CC),-pthread -ldl)

.PHONY: worker-libraries
worker-libraries: $(BIN)/rafter-libraries
PROGRAMS += $(BIN)/rafter-libraries $(BIN)/rafter-blas
