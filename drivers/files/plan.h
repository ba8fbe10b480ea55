/* What the file system is, and how much of it the tests may use. */
#ifndef RAFTER_DRIVERS_FILES_PLAN_H
#define RAFTER_DRIVERS_FILES_PLAN_H

#include <limits.h>

#include "common/size.h"
#include "drivers/files/settings.h"
#include "drivers/harness/team.h"

#define LEAST_FILE_BYTES (64 * KIB)
/* The transfer of the tests that do not sweep it. */
#define USUAL_TRANSFER MIB

enum { STRIPE_SIZES = 3, MOST_STRIPINGS = 11 * STRIPE_SIZES };

typedef enum { SYSTEM_ORDINARY, SYSTEM_MEMORY, SYSTEM_OWN_CACHE, SYSTEM_LUSTRE } SystemKind;

/* Zeros leave it to the file system. */
typedef struct {
    int count;
    uint64_t size;
} Striping;

/* The same on all ranks, but for the texts. Sizes of files and transfers are powers of two. */
typedef struct {
    const Team *team;
    const FilesSettings *settings;
    char parent[PATH_MAX], scratch[NAME_MAX + 1], system[32];
    SystemKind kind;
    uint64_t free_bytes, data_files; /* each rank's part of a shared file counts as one */
    uint64_t file_bytes, largest, usual;
    int writers, batch; /* batch: the empty files that a writer has at one time */
    int ranks, nodes, stripings;
    Striping striping[MOST_STRIPINGS];
} FilesPlan;

/* Collective. It writes nothing. */
bool files_plan_make(FilesPlan *plan, const Team *team, const FilesSettings *settings, Failure *failure);

void files_plan_print(const FilesPlan *plan, FILE *out);

#endif
