/* The rows of a CSV text and the numbers in its cells, as spreadsheets in any language write them. */
#ifndef RAFTER_ROWS_H
#define RAFTER_ROWS_H

#include "base/error.h"

enum { ROW_MOST_CELLS = 20000 };

typedef struct {
    char **cells; /* without surrounding spaces */
    guint count;  /* up to the last cell that is not empty */
    guint width;  /* with the empty cells at its end */
    size_t line;  /* on which the row starts */
    bool is_cut;  /* from rows_visit_lines: its last cell's quotation mark is not closed */
} Row;

typedef bool RowVisitor(const Row *row, void *data, GError **error);

/* Visits each row of `text` that is not blank, from the line at `start` on. An error, the visitor's too, gets
 * "NAME:LINE: " put before it. */
bool rows_visit(const char *name, const char *text, const char *start, char delimiter, RowVisitor *visit,
                void *data, GError **error);

/* The same for a tool that writes each row on one line, amid other programs' output: a quotation mark never
 * reaches into the next line, and a line with too many cells is none of the tool's. */
bool rows_visit_lines(const char *name, const char *text, const char *start, char delimiter,
                      RowVisitor *visit, void *data, GError **error);

/* Empty past the row's end. */
const char *row_cell(const Row *row, guint column);

/* The start of the first line that `is_header` accepts when split at commas, semicolons or tabs, or NULL.
 * Lines are tried alone, so that a title or a program's output above the header may hold anything. */
const char *rows_find_header(const char *text, size_t most_lines, bool (*is_header)(const Row *row),
                             char *delimiter);

/* The cell's number when `decimal_mark` is '.' or ',' and the other mark, a space or an apostrophe may group
 * thousands. NAN when it is not a finite number in that writing. */
double cell_number(const char *cell, char decimal_mark);

/* True for an empty cell, and for what R, pandas, databases and spreadsheets write in place of a value. */
bool cell_is_missing(const char *cell);

#endif
