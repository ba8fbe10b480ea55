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
MPI_OBJ := $(BUILD)/obj-mpi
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
# $(call have,NAME,HEADER): whether an optional library is installed. WITHOUT="libdw zydis" leaves some out.
have = $(if $(filter $1,$(WITHOUT)),,$(shell $(CC) $(CPPFLAGS) -E -include $2 -x c /dev/null >/dev/null 2>&1 && echo yes))
# $(call compile,COMPILER,FLAGS) and $(call link,COMPILER,LIBRARIES)
compile = $(call say,CC) $1 $(BASE_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $2 -MMD -MP -c $< -o $@
link = $(call say,LD) $1 $(CFLAGS) $(LDFLAGS) $(filter %.o %.a,$^) $2 -lm -o $@

# $(call toolchain,FILE,VARIABLE): FILE holds the variable's value and changes when that does. Objects depend on it,
# since after a module load the same command names another compiler. sudo resets the environment, so sudo make install
# takes the objects as they were built.
KEEP_TOOLCHAIN := $(and $(SUDO_USER),$(filter install,$(MAKECMDGOALS)))
define toolchain_rule
$1: export TOOLCHAIN := $$(strip $$($2))
ifneq ($$(strip $$($2)),$$(shell cat $1 2>/dev/null))
$1: $(if $(and $(KEEP_TOOLCHAIN),$(wildcard $1)),,toolchain-changed)
endif
$1:
	@mkdir -p $$(@D) && printf '%s\n' "$$$$TOOLCHAIN" >$$@
endef
toolchain = $(eval $(toolchain_rule))
# $(call identity,COMMAND,OPTION,ENVIRONMENT): the command, the file that it leads to, and a digest of its answer to OPTION.
identity = $1 $(realpath $(shell command -v $(firstword $1))) $(shell LC_ALL=C $3 $1 $2 2>/dev/null </dev/null | cksum)
.PHONY: toolchain-changed

C_TOOLCHAIN := $(OBJ)/toolchain
C_IDENTITY := $(call identity,$(CC),--version) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(WITHOUT)
$(call toolchain,$(C_TOOLCHAIN),C_IDENTITY)
# -show names the MPI's headers and libraries. Cray's wrappers lack it, and take the MPI from the environment.
MPI_TOOLCHAIN := $(MPI_OBJ)/toolchain
MPI_IDENTITY := $(call identity,$(MPICC),-show,$(foreach name,OMPI_CC MPICH_CC,$(if $($(name)),$(name)='$($(name))'))) \
	$(CRAY_MPICH_DIR)
$(call toolchain,$(MPI_TOOLCHAIN),MPI_IDENTITY)

$(OBJ)/%.o: %.c $(C_TOOLCHAIN)
	$(call compile,$(CC),$(PART_FLAGS))
$(MPI_OBJ)/%.o: %.c $(C_TOOLCHAIN) $(MPI_TOOLCHAIN)
	$(call compile,$(MPICC),$(PART_FLAGS))

# $(call find,FOLDERS,PATTERN)
find = $(sort $(shell find $1 -name '$2'))

# A part adds to these: what `all` builds, what the front end also links, what the tests and benchmarks need built, the
# flags that let clang-tidy parse it, and the libraries that are loaded into users' programs.
PROGRAMS :=
CLI_OBJECTS :=
TEST_PROGRAMS :=
BENCH_PROGRAMS :=
LINT_FLAGS :=
PROBES :=

FIRST_PARTS := common/build.mk kernels/build.mk drivers/harness/build.mk drivers/node/build.mk
LAST_PARTS := $(wildcard cli/build.mk tests/build.mk packaging/build.mk)
include $(FIRST_PARTS) $(filter-out $(FIRST_PARTS) $(LAST_PARTS),$(wildcard */build.mk drivers/*/build.mk probes/*/build.mk)) $(LAST_PARTS)
-include $(shell find $(BUILD) -path '$(BUILD)/obj*' -name '*.d' 2>/dev/null)

.PHONY: all run clean
all: $(PROGRAMS) $(PROBES)

run: all
	@$(BIN)/rafter run $(ARGS)

clean:
	rm -rf $(BUILD)

endif
