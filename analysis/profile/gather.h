/* Adds up the records of a pass's processes, function by function. */
#ifndef RAFTER_ANALYSIS_PROFILE_GATHER_H
#define RAFTER_ANALYSIS_PROFILE_GATHER_H

#include "analysis/profile/process_file.h"
#include "analysis/profile/profile.h"

/* It holds one node's threads at a time, so memory does not grow with the number of nodes. */
typedef struct Gatherer Gatherer;

Gatherer *gatherer_new(Profile *profile);
void gatherer_free(Gatherer *gatherer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gatherer, gatherer_free)

/* A node's processes must come together. The first pass gives the times. */
void gatherer_add(Gatherer *gatherer, int pass, ProcessFile *file);
void gatherer_end_pass(Gatherer *gatherer, int pass);

/* Both of those, for the files in a folder. What cannot be read becomes a note. */
void gatherer_add_folder(Gatherer *gatherer, int pass, const char *folder);

#endif
