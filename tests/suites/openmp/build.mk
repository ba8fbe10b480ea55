# The OpenMP worker on LLVM's runtime, whichever compiler builds the rest. It takes none of the caller's flags.

OPENMP_WORKER_SOURCES := $(wildcard drivers/openmp/*.c drivers/node/*.c) $(HARNESS_SOURCES) drivers/harness/team_serial.c
$(BUILD)/tests/rafter-openmp-by-clang: $(OPENMP_WORKER_SOURCES) $(wildcard common/*.h $(patsubst %,drivers/%/*.h,openmp node harness))
	$(call say,CC) clang $(BASE_FLAGS) $(WARNINGS) -O1 -fopenmp $(call package_flags,hwloc) $(OPENMP_WORKER_SOURCES) \
		$(call package_libraries,hwloc) -ldl -lm -o $@

HAVE_LLVM_OPENMP := $(shell clang -fopenmp -E -include omp.h -x c /dev/null >/dev/null 2>&1 && echo yes)
TEST_PROGRAMS += $(if $(HAVE_LLVM_OPENMP),$(BUILD)/tests/rafter-openmp-by-clang)
