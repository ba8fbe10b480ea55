/* The worker's own folder, which is its working directory while it measures. */
#ifndef RAFTER_DRIVERS_FILES_FOLDER_H
#define RAFTER_DRIVERS_FILES_FOLDER_H

#include "common/writer.h"
#include "drivers/files/janitor.h"
#include "drivers/files/plan.h"

typedef struct {
    char path[PATH_MAX];
    bool is_own;      /* this process made it, and removes it */
    bool is_shared;   /* all nodes see the same one */
    bool is_direct;   /* the file system takes O_DIRECT */
    bool keeps_pages; /* a flushed file cannot be dropped from the page cache */
} Folder;

/* These are collective. folder_remove follows folder_make, whatever that returned. */
bool folder_make(Folder *folder, const FilesPlan *plan, Janitor *janitor, Failure *failure);
bool folder_remove(Folder *folder, const Team *team, Failure *failure);

/* Records what the file system is, and what a reader of its figures must know. */
void folder_describe(const Folder *folder, const FilesPlan *plan, Writer *writer);

#endif
