# The MPI probe: mpi.so, which is preloaded and knows no MPI, and an mpi-NAME.so for each MPI. interface.h says why.

MPI_PROBE_FOLDER := $(BUILD)/lib/rafter
MPI_PROBE_HEADERS := $(wildcard probes/mpi/*.h common/*.h) probes/mpi/build.mk
PRELOAD_SOURCES := $(wildcard probes/mpi/preload_*.c) common/mpi_library.c
RECORDER_SOURCES := $(filter-out $(PRELOAD_SOURCES),$(wildcard probes/mpi/*.c)) common/stack_report.c

# $(call mpi_probe,COMPILER,FLAGS,SOURCES). A sanitizer's runtime cannot be loaded into a program that lacks it.
mpi_probe = $(call say,CC) $1 $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) \
	$(filter-out -fsanitize% -fno-sanitize% --coverage -static,$(CFLAGS) $(LDFLAGS)) \
	-shared -fPIC -fvisibility=hidden -pthread -Wl,--as-needed $3 $2 -ldl -lrt

$(MPI_PROBE_FOLDER)/mpi.so: $(PRELOAD_SOURCES) $(MPI_PROBE_HEADERS) $(C_TOOLCHAIN)
	$(call mpi_probe,$(CC),-fexceptions -o $@,$(PRELOAD_SOURCES))

$(MPI_PROBE_FOLDER)/mpi-default.so: $(RECORDER_SOURCES) $(MPI_PROBE_HEADERS) $(C_TOOLCHAIN) $(MPI_TOOLCHAIN)
	$(call mpi_probe,$(MPICC),-o $@,$(RECORDER_SOURCES))

# Debian installs its MPIs side by side, and mpicc leads to one of them.
DEBIAN_MPIS := $(foreach name,openmpi mpich,$(if $(filter-out $(realpath $(HAVE_MPI)),$(realpath $(shell command -v mpicc.$(name)))),$(name)))
DEBIAN_PROBES := $(if $(HAVE_MPI),$(DEBIAN_MPIS:%=$(MPI_PROBE_FOLDER)/mpi-debian-%.so))
$(DEBIAN_PROBES): $(MPI_PROBE_FOLDER)/mpi-debian-%.so: $(RECORDER_SOURCES) $(MPI_PROBE_HEADERS) $(C_TOOLCHAIN)
	$(call mpi_probe,mpicc.$*,-o $@,$(RECORDER_SOURCES))

# make probe-mpi MPICC=... NAME=intel adds one for another MPI, which make install then takes along.
.PHONY: probe-mpi
probe-mpi: $(MPI_PROBE_FOLDER)/mpi.so
	$(if $(filter command line,$(origin NAME)),,$(error give the MPI a name, as in make probe-mpi MPICC=mpiicx NAME=intel))
	$(call mpi_probe,$(MPICC),-o $(MPI_PROBE_FOLDER)/mpi-$(NAME).so,$(RECORDER_SOURCES))

PROBES += $(sort $(if $(HAVE_MPI),$(MPI_PROBE_FOLDER)/mpi.so $(MPI_PROBE_FOLDER)/mpi-default.so) $(DEBIAN_PROBES) \
	$(wildcard $(MPI_PROBE_FOLDER)/mpi*.so))
