# Rafter's build. Each part keeps its rules in a build.mk; docs/getting-started.md lists the goals.

VERSION := 1.0.0
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
MPICC ?= mpicc
NVCC ?= nvcc
PKG_CONFIG ?= pkg-config

ifneq ($(filter setup,$(MAKECMDGOALS)),)
# The other goals run in a second make, which finds what setup has installed.
OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))
.PHONY: setup $(OTHER_GOALS)
.NOTPARALLEL:
setup:
	@scripts/setup $(OTHER_GOALS)
$(OTHER_GOALS): setup
	@$(MAKE) --no-print-directory $@
else

MAKEFLAGS += --no-builtin-rules
ifeq ($(filter --jobserver%,$(shell echo "$$MAKEFLAGS")),)
MAKEFLAGS += -j$(shell nproc)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

BIN := $(BUILD)/bin
OBJ := $(BUILD)/obj
# Objects made by different MPI compilers do not mix.
MPI_OBJ := $(BUILD)/obj-$(notdir $(firstword $(MPICC)))
ifneq ($(origin CC),default)
# MPI's wrappers then use the same compiler, and so the same OpenMP and sanitizer libraries.
export OMPI_CC ?= $(CC)
export MPICH_CC ?= $(CC)
endif
HAVE_MPI := $(shell command -v $(firstword $(MPICC)))

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wno-unused-parameter $(if $(WERROR),-Werror)
BASE_FLAGS := -std=c11 -D_GNU_SOURCE -I. -DRAFTER_VERSION='"$(VERSION)"'

say = $(if $(V),,@echo '  $1 $@';) mkdir -p $(@D);
objects = $(patsubst %.c,$(OBJ)/%.o,$1)
mpi_objects = $(patsubst %.c,$(MPI_OBJ)/%.o,$1)
package_flags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1))
package_libraries = $(shell $(PKG_CONFIG) --libs $1)
# $(call compile,COMPILER,FLAGS) and $(call link,COMPILER,LIBRARIES)
compile = $(call say,CC) $1 $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $2 -MMD -MP -c $< -o $@
link = $(call say,LD) $1 $(CFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $2 -lm -o $@

$(OBJ)/%.o: %.c
	$(call compile,$(CC),$(PART_FLAGS))
$(MPI_OBJ)/%.o: %.c
	$(call compile,$(MPICC),$(PART_FLAGS))

# $(call find,FOLDERS,PATTERN)
find = $(sort $(shell find $1 -name '$2'))

# A part adds to these: what `all` builds, what the front end also links, what the tests and benchmarks need built, and the
# flags that let clang-tidy parse it.
PROGRAMS :=
CLI_OBJECTS :=
TEST_PROGRAMS :=
BENCH_PROGRAMS :=
LINT_FLAGS :=

FIRST_PARTS := common/build.mk kernels/build.mk drivers/harness/build.mk drivers/node/build.mk
LAST_PARTS := $(wildcard cli/build.mk tests/build.mk packaging/build.mk)
include $(FIRST_PARTS) $(filter-out $(FIRST_PARTS) $(LAST_PARTS),$(wildcard */build.mk drivers/*/build.mk probes/*/build.mk)) $(LAST_PARTS)
-include $(shell find $(BUILD) -path '$(BUILD)/obj*' -name '*.d' 2>/dev/null)

.PHONY: all run clean
all: $(PROGRAMS)

run: all
	@$(BIN)/rafter run $(ARGS)

clean:
	rm -rf $(BUILD)

endif
