/* Tells which MPI a probe was built for, without loading either. */
#ifndef RAFTER_COMMON_MPI_LIBRARY_H
#define RAFTER_COMMON_MPI_LIBRARY_H

#include <stdbool.h>

typedef struct {
    char name[128]; /* "libmpich.so.12"; empty for none */
} MpiLibrary;

/* True for the file names of MPI libraries and their language bindings. */
bool is_mpi_library(const char *name);

/* The first such library that an ELF file asks the loader for. */
MpiLibrary mpi_library_of(const char *path);

#endif
