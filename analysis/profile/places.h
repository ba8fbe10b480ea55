/* The function that holds an offset in a module's file. */
#ifndef RAFTER_ANALYSIS_PROFILE_PLACES_H
#define RAFTER_ANALYSIS_PROFILE_PLACES_H

#include "analysis/profile/profile.h"

typedef struct {
    Function *function;
    uint64_t address;
} Place;

typedef struct Places Places;

Places *places_new(Profile *profile);
void places_free(Places *places);

/* Adds the function to the profile if it is new. */
const Place *places_find(Places *places, const char *path, uint64_t offset);

#endif
