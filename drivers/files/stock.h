/* All the data files of a run, from their creation to their last check. */
#ifndef RAFTER_DRIVERS_FILES_STOCK_H
#define RAFTER_DRIVERS_FILES_STOCK_H

#include "drivers/files/file_set.h"
#include "drivers/files/folder.h"

/* Positions in `sets`. A lone process has only the first, and nodes that share no folder the first two. */
enum {
    SET_WRITERS,
    SET_PER_RANK,
    SET_SHARED,
    SET_FIRST_STRIPED,
    MOST_SETS = SET_FIRST_STRIPED + MOST_STRIPINGS
};

typedef struct {
    const FilesPlan *plan;
    int count;
    FileSet sets[MOST_SETS];
    Striping stripings[MOST_SETS]; /* by set; as granted, if `is_confirmed` */
    bool is_confirmed[MOST_SETS];
    Stream writer_streams[MOST_WRITERS], rank_streams[MOST_SETS];
    Buffers writer_buffers[MOST_WRITERS], rank_buffers;
} Stock;

/* These are collective. `stock` starts as zeros, and stock_close follows whatever stock_open returned. */
bool stock_open(Stock *stock, const FilesPlan *plan, const Folder *folder, Writer *writer, Failure *failure);
bool stock_check(const Stock *stock, Failure *failure);
void stock_close(Stock *stock);

#endif
