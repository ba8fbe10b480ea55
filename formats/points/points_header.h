/* The header of a user's table of points. */
#ifndef RAFTER_POINTS_HEADER_H
#define RAFTER_POINTS_HEADER_H

#include "formats/points/points_columns.h"
#include "formats/text/rows.h"

enum { HEADER_MOST_COLUMNS = 200 };

typedef struct {
    GArray *columns;            /* of Column; empty before the header */
    guint width;                /* with the columns at its end that have no heading */
    int position[COLUMN_KINDS]; /* of the last column of each kind, or -1 */
    bool threads_only_mark;     /* one of them may stand for a whole team */
} Header;

/* The line of the first header in a text, or NULL. */
const char *header_find(const char *text, char *delimiter);

/* True for the first header, and for a later one: files that were joined end to end have one each. */
bool header_starts_table(const Header *header, const Row *row);

/* Fails unless the row has all that a point needs, once and in known units. Other columns in unknown units
 * get a note in `points`. */
bool header_take(Header *header, const Row *row, Points *points, GError **error);

const Column *header_column(const Header *header, guint position);

/* False, with an error, for a cell that was saved in another encoding. */
bool header_check_encoding(const char *cell, GError **error);

#endif
