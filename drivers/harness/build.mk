# What workers share. A worker links HARNESS_OBJECTS and one of the two teams.

HARNESS_SOURCES := $(COMMON_SOURCES) $(filter-out drivers/harness/team_%,$(wildcard drivers/harness/*.c))
HARNESS_OBJECTS := $(call objects,$(HARNESS_SOURCES))
SERIAL_TEAM := $(OBJ)/drivers/harness/team_serial.o
MPI_TEAM := $(MPI_OBJ)/drivers/harness/team_mpi.o
