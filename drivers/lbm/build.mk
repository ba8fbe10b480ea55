# The lattice Boltzmann solver, and with an MPI compiler its parallel form. 

LBM_VARIANTS := $(ISAS:%=$(OBJ)/drivers/lbm/collide-%.o)
$(LBM_VARIANTS): $(OBJ)/drivers/lbm/collide-%.o: drivers/lbm/collide.c kernels/build.mk $(C_TOOLCHAIN)
	$(call compile,$(CC),$(TIMED_FLAGS) $(call variant_flags,$*,64))
$(OBJ)/drivers/lbm/collide_find.o: PART_FLAGS = -D'ISA_LIST=$(ISA_LIST)'
$(OBJ)/drivers/lbm/collide_find.o: kernels/build.mk
$(OBJ)/drivers/lbm/main.o: PART_FLAGS = $(call package_flags,hwloc)

LBM_SOLVER := $(call objects,$(addprefix drivers/lbm/,block.c lattice.c halo.c collide_find.c)) $(LBM_VARIANTS)
LBM_SERIAL_SHIFT := $(OBJ)/drivers/lbm/shift_serial.o
LBM_MPI_SHIFT := $(MPI_OBJ)/drivers/lbm/shift_mpi.o
LBM_WORKER := $(call objects,$(addprefix drivers/lbm/,main.c timing.c inputs.c settings.c)) \
	$(NODE_OBJECTS) $(LBM_SOLVER) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS)

$(BIN)/rafter-lbm: $(LBM_WORKER) $(LBM_SERIAL_SHIFT) $(SERIAL_TEAM)
	$(call link,$(CC),$(NODE_LIBRARIES))

$(BIN)/rafter-lbm-mpi: $(LBM_WORKER) $(LBM_MPI_SHIFT) $(MPI_TEAM)
	$(call link,$(MPICC),$(NODE_LIBRARIES))

LBM_PROGRAMS := $(BIN)/rafter-lbm $(if $(HAVE_MPI),$(BIN)/rafter-lbm-mpi)
.PHONY: worker-lbm
worker-lbm: $(LBM_PROGRAMS)
PROGRAMS += $(LBM_PROGRAMS)
