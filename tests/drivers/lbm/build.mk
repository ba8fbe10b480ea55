# The solver's tests link its objects; lbm-field prints a field that the command tests compare across ranks.

$(BUILD)/tests/test_lbm_solver: $(LBM_SOLVER) $(LBM_SERIAL_SHIFT) $(SERIAL_TEAM)

$(BUILD)/tests/lbm-field: $(OBJ)/tests/drivers/lbm/field.o $(LBM_SOLVER) $(LBM_MPI_SHIFT) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(MPI_TEAM)
	$(call link,$(MPICC),)

TEST_PROGRAMS += $(if $(HAVE_MPI),$(BUILD)/tests/lbm-field)
