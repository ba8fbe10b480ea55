/* The rows of a CSV text and the numbers in its cells, as spreadsheets in any language write them. */
#ifndef RAFTER_ROWS_H
#define RAFTER_ROWS_H

#include "base/error.h"

enum { ROW_MOST_CELLS = 20000 };

typedef struct {
    char **cells; /* without surrounding spaces */
    guint count;  /* up to the last cell that is not empty */
    size_t line;  /* on which the row starts */
} Row;

typedef bool RowVisitor(const Row *row, void *data, GError **error);

/* Visits each row of `text` that is not blank, from the line at `start` on. An error, the visitor's too, gets
 * "NAME:LINE: " put before it. */
bool rows_visit(const char *name, const char *text, const char *start, char delimiter, RowVisitor *visit,
                void *data, GError **error);

/* Empty past the row's end. */
const char *row_cell(const Row *row, guint column);

/* The start of the first line that `is_header` accepts when split at commas, semicolons or tabs, or NULL.
 * Lines are tried alone, so that a title or a program's output above the header may hold anything. */
const char *rows_find_header(const char *text, size_t most_lines, bool (*is_header)(const Row *row),
                             char *delimiter);

/* The cell's number when `decimal_mark` is '.' or ',' and the other mark, a space or an apostrophe may group
 * thousands. NAN when it is not a finite number in that writing. */
double cell_number(const char *cell, char decimal_mark);

#endif
