# Topology and pinning. A worker that pins its threads links NODE_OBJECTS and NODE_LIBRARIES.

OPENMP_FLAGS ?= -fopenmp
NODE_FLAGS = $(OPENMP_FLAGS) $(call package_flags,hwloc)
NODE_LIBRARIES = $(OPENMP_FLAGS) $(call package_libraries,hwloc) -pthread
NODE_OBJECTS := $(call objects,$(wildcard drivers/node/*.c))
$(NODE_OBJECTS): PART_FLAGS = $(NODE_FLAGS)
