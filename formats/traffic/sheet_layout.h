/* Tells from a table's first rows whether it is a dense matrix or a list of flows, and where its numbers are.
 */
#ifndef RAFTER_FORMATS_TRAFFIC_SHEET_LAYOUT_H
#define RAFTER_FORMATS_TRAFFIC_SHEET_LAYOUT_H

#include "formats/text/rows.h"

enum { COLUMN_SOURCE, COLUMN_TARGET, COLUMN_BYTES, COLUMN_COUNT, LIST_COLUMNS };

typedef struct {
    const char *start; /* of the first row of numbers */
    char delimiter;    /* a space stands for any run of spaces and tabs */
    char decimal_mark;
    guint width;
    bool is_list;
    bool is_guess;             /* three or four rows that would do as either */
    bool has_unknown_heading;  /* over a list, whose columns then go by their order */
    guint labels;              /* of a dense matrix: 1 where the first column names the rows */
    int columns[LIST_COLUMNS]; /* of a list; the count's may be -1 */
    double unit;               /* of a list's amounts, in bytes */
} SheetLayout;

/* False where there is no table of numbers near the start. */
bool sheet_find_layout(const char *text, SheetLayout *layout);

/* The same lines, with one tab between words. */
char *sheet_with_tabs(const char *text);

bool sheet_row_is_comment(const Row *row);

/* False for a comment, and for a line of a job's log: most of its cells are words. */
bool sheet_row_has_numbers(const Row *row);

#endif
