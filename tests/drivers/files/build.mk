# What the files tests need: a stand-in for a faulty file system, and a worker that finds itself on Lustre.

# It is loaded into launchers too, so it takes none of the caller's flags.
$(BUILD)/tests/files-faults.so: tests/drivers/files/faults.c
	$(call say,CC) $(CC) $(BASE_FLAGS) $(WARNINGS) -O1 -shared -fPIC $< -o $@

$(BUILD)/tests/rafter-files-lustre: $(FILES_MPI_WORKER) $(call mpi_objects,tests/drivers/files/lustre.c)
	$(call link,$(MPICC),-pthread)

TEST_PROGRAMS += $(BUILD)/tests/files-faults.so $(if $(HAVE_MPI),$(BUILD)/tests/rafter-files-lustre)
