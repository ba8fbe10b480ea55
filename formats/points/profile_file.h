/* Reads the profile.json that rafter profile writes. */
#ifndef RAFTER_FORMATS_POINTS_PROFILE_FILE_H
#define RAFTER_FORMATS_POINTS_PROFILE_FILE_H

#include "base/json.h"
#include "model/points.h"

#define PROFILE_FORMAT "rafter-profile"
#define PROFILE_FILE "profile.json"
enum { PROFILE_VERSION = 1 };

/* A function as the file has it. Numbers that it lacks are NAN. */
typedef struct {
    const char *name, *module, *bound_by;
    double seconds, share, nodes, flops, attainable_gain;
    bool has_rate;
    const char *precision; /* as an AppPoint's */
    int cpus;
    int levels;
    struct {
        const char *name;
        Mix mix;
    } at[POINT_MOST_LEVELS];
} StoredFunction;

typedef struct {
    json_t *json; /* which owns the texts */
    const char *command;
    double seconds;
    int passes;
    GArray *functions; /* the longest first */
} StoredProfile;

/* For a profile's folder the path of its file, and for anything else the same path. */
char *profile_file_in(const char *path);

/* `name` is for messages. */
StoredProfile *profile_parse(const char *text, const char *name, GError **error);
void stored_profile_free(StoredProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoredProfile, stored_profile_free)

/* The name without what compilers add to a function's copies and outlined regions, so that it stays the same
 * when the code changes. */
char *stored_function_stem(const StoredFunction *function);

/* One node's part of it. False for a function whose bytes are not known, or that has next to no flops. */
bool stored_function_point(const StoredFunction *function, AppPoint *point);

#endif
