/* Finds the program's MPI, and the recorder that was built for it. */
#ifndef RAFTER_PROBES_MPI_PRELOAD_SEARCH_H
#define RAFTER_PROBES_MPI_PRELOAD_SEARCH_H

#include "probes/mpi/interface.h"

/* The caller removes a call's arguments, so a function that takes fewer ignores the rest. */
#define WORD_TYPE(position) Word
typedef int (*Function)(WORDS_13(WORD_TYPE));

/* The definition that this library's own hides, or NULL. */
Function search_function(const char *name);

/* NULL outside rafter trace, and with a warning when none fits. */
const Recorder *search_recorder(void);

#endif
