/* What rafter profile was asked for, and what it has found out before the program starts. */
#ifndef RAFTER_CLI_PROFILING_REQUEST_H
#define RAFTER_CLI_PROFILING_REQUEST_H

#include "analysis/profile/profile.h"
#include "cli/launch/executable.h"
#include "cli/launch/program.h"
#include "model/machine.h"

#define RECORDS_FOLDER "records"
#define MACHINE_FOLDER "machine"

typedef struct {
    Program program;
    Executable executable;
    int passes;
    const char *events; /* or NULL */
    bool has_levels;
    const Machine *machine;
    const char *folder;
} ProfileRequest;

/* Refuses what cannot work, before there is a folder or a machine. */
bool profiling_check(const ProfileRequest *request, GError **error);

/* Runs the passes, and gathers their records into `profile`. */
bool profiling_run(const ProfileRequest *request, Profile *profile, GError **error);

/* Prints the summary to standard error, or with `json` the profile, and writes the files.
 */
bool profiling_write(const ProfileRequest *request, const Profile *profile, bool json, GError **error);

#endif
