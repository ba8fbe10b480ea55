# The hybrid worker on an MPI that grants no threads.

$(BUILD)/tests/rafter-hybrid-unthreaded: $(CPU_OBJECTS) $(NODE_OBJECTS) $(KERNEL_OBJECTS) $(HARNESS_OBJECTS) $(MPI_TEAM) \
		$(call mpi_objects,tests/drivers/node/unthreaded.c)
	$(call link,$(MPICC),$(NODE_LIBRARIES))

TEST_PROGRAMS += $(if $(HAVE_MPI),$(BUILD)/tests/rafter-hybrid-unthreaded)
