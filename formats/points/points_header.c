/* Finds a header below titles and a job's output, and checks its columns. */
#include "formats/points/points_header.h"

#include <math.h>
#include <string.h>

#include "formats/points/strangers.h"

enum { MOST_LINES_ABOVE = 100000 };

const Column *header_column(const Header *header, guint position)
{
    return &g_array_index(header->columns, Column, position);
}

bool header_check_encoding(const char *cell, GError **error)
{
    return !strstr(cell, "\uFFFD") ||
           error_set(error, STATUS_BAD_INPUT, "\"%s\" was not UTF-8 text; save the file as UTF-8",
                     point_short_name(cell, 40).text);
}

/* A title or a point's name may be one known word, but hardly two. */
static bool looks_like_header(const Row *row, bool needs_name)
{
    guint count = MIN(row->count, HEADER_MOST_COLUMNS);
    for (guint i = 0; i < count; i++)
        if (!isnan(cell_number(row->cells[i], '.')) || !isnan(cell_number(row->cells[i], ',')))
            return false;
    int known = 0, unread = 0;
    bool has_name = false;
    for (guint i = 0; i < count; i++) {
        Column column = column_of(row->cells[i]);
        known += column.kind >= COLUMN_FLOPS;
        unread += column.unread != COLUMN_OTHER;
        has_name |= column.kind == COLUMN_NAME;
    }
    return needs_name ? has_name && known >= 1 && known + unread >= 2 : known >= 2;
}

static bool is_header(const Row *row)
{
    return looks_like_header(row, false);
}

static bool is_whole_header(const Row *row)
{
    return looks_like_header(row, true);
}

/* A header that names what only a point has: other tools' tables have a name and several times too. */
static bool has_flops(const Row *row)
{
    for (guint i = 0; i < MIN(row->count, HEADER_MOST_COLUMNS); i++) {
        ColumnKind kind = column_of(row->cells[i]).kind;
        if (kind == COLUMN_FLOPS || kind == COLUMN_RATE || kind == COLUMN_INTENSITY)
            return true;
    }
    return false;
}

static bool is_header_of_points(const Row *row)
{
    return is_whole_header(row) && has_flops(row);
}

/* The first line that names all that a point needs comes before one that merely looks like a header. */
const char *header_find(const char *text, char *delimiter)
{
    const char *line = rows_find_header(text, MOST_LINES_ABOVE, is_header_of_points, delimiter);
    if (line || stranger_described(text))
        return line;
    line = rows_find_header(text, MOST_LINES_ABOVE, is_whole_header, delimiter);
    return line ? line : rows_find_header(text, MOST_LINES_ABOVE, is_header, delimiter);
}

/* A header may have been made a comment, as NumPy writes it, or as an old one above its successor. */
bool header_starts_table(const Header *header, const Row *row)
{
    bool is_familiar = header->columns->len == 0;
    for (guint i = 0; i < header->columns->len && row->cells[0][0]; i++) {
        const char *heading = header_column(header, i)->heading.text;
        is_familiar |= g_ascii_strcasecmp(row->cells[0], heading) == 0 ||
                       g_ascii_strcasecmp(row->cells[0], heading + strspn(heading, "# ")) == 0;
    }
    return is_familiar && (is_whole_header(row) || is_header(row));
}

/* The quantity that a point lacks, or COLUMN_OTHER. */
static ColumnKind missing_kind(const int *at)
{
    if (at[COLUMN_NAME] < 0)
        return COLUMN_NAME;
    bool has_bytes =
        at[COLUMN_BYTES] >= 0 || at[COLUMN_READ] >= 0 || at[COLUMN_WRITTEN] >= 0 || at[COLUMN_UPDATED] >= 0;
    if (!has_bytes && at[COLUMN_INTENSITY] < 0)
        return at[COLUMN_FLOPS] < 0 ? COLUMN_INTENSITY : COLUMN_BYTES;
    if (at[COLUMN_RATE] < 0 && at[COLUMN_FLOPS] < 0)
        return has_bytes ? COLUMN_FLOPS : COLUMN_RATE;
    return at[COLUMN_RATE] < 0 && at[COLUMN_SECONDS] < 0 ? COLUMN_SECONDS : COLUMN_OTHER;
}

/* The unread column that would have given `missing`, or what does as well. */
static const Column *unread_for(const Header *header, ColumnKind missing)
{
    const Column *found = NULL;
    for (guint i = header->columns->len; i-- > 0;) {
        const Column *column = header_column(header, i);
        bool stands_in = missing >= COLUMN_BYTES ? column->unread >= COLUMN_BYTES
                                                 : missing >= COLUMN_FLOPS && column->unread == COLUMN_RATE;
        if (column->unread == missing || (stands_in && !found))
            found = column;
    }
    return found;
}

static bool check_columns(const Header *header, GError **error)
{
    static const char *const names[COLUMN_KINDS] = {
        [COLUMN_NAME] = "name",    [COLUMN_FLOPS] = "flops", [COLUMN_SECONDS] = "seconds",
        [COLUMN_RATE] = "GFLOP/s", [COLUMN_BYTES] = "bytes", [COLUMN_INTENSITY] = "intensity"};
    const int *at = header->position;
    ColumnKind missing = missing_kind(at);
    const Column *unread = missing ? unread_for(header, missing) : NULL;
    /* Without one of its parts, a mix that is a point's only count of bytes would be too small. */
    for (ColumnKind kind = COLUMN_READ;
         !unread && at[COLUMN_BYTES] < 0 && at[COLUMN_INTENSITY] < 0 && kind < COLUMN_KINDS; kind++)
        unread = unread_for(header, kind);
    if (unread)
        return header_check_encoding(unread->heading.text, error) &&
               error_set(error, STATUS_BAD_INPUT, "%s", column_unit_fault(unread).text);
    if (missing)
        return error_set(error, STATUS_BAD_INPUT,
                         "there is no column \"%s\"; a point needs name, flops, bytes and seconds, or name, "
                         "intensity and GFLOP/s",
                         names[missing]);
    if (at[COLUMN_UNITS] >= 0 && at[COLUMN_SECONDS] >= 0 &&
        header_column(header, (guint)at[COLUMN_SECONDS])->unit_is_implied)
        return error_set(
            error, STATUS_BAD_INPUT,
            "units in a column, as in \"%s\", are not read; put the unit in the heading: \"time (ms)\"",
            header_column(header, (guint)at[COLUMN_UNITS])->heading.text);
    if (at[COLUMN_FLOPS] < 0 && at[COLUMN_INTENSITY] < 0 &&
        header_column(header, (guint)at[COLUMN_RATE])->may_be_count)
        return error_set(
            error, STATUS_BAD_INPUT,
            "beside bytes, \"%s\" may be a count or a rate; write GFLOP for one, GFLOP/s for the "
            "other",
            header_column(header, (guint)at[COLUMN_RATE])->heading.text);
    return true;
}

/* A level that goes missing changes a point's bound. "Time (%)" beside a time changes nothing. */
static void note_lost_levels(const Header *header, Points *points)
{
    for (guint i = 0; i < header->columns->len; i++) {
        const Column *column = header_column(header, i);
        bool is_lost = column->unread >= COLUMN_BYTES && column->unread < COLUMN_READ && column->level[0];
        for (guint other = 0; is_lost && other < header->columns->len; other++)
            is_lost = header_column(header, other)->kind < COLUMN_BYTES ||
                      !g_str_equal(header_column(header, other)->level, column->level);
        if (is_lost)
            points_note(points, "One level is left out: %s.", column_unit_fault(column).text);
    }
}

bool header_take(Header *header, const Row *row, Points *points, GError **error)
{
    if (row->count > HEADER_MOST_COLUMNS)
        return error_set(error, STATUS_BAD_INPUT, "there are more than %d columns, which is the limit",
                         HEADER_MOST_COLUMNS);
    g_array_set_size(header->columns, 0);
    header->width = row->width;
    for (int kind = 0; kind < COLUMN_KINDS; kind++)
        header->position[kind] = -1;
    for (guint i = 0; i < row->count; i++) {
        Column column = column_of(row->cells[i]);
        if (column.kind == COLUMN_NAME && header->position[COLUMN_NAME] >= 0 &&
            g_ascii_strcasecmp(row->cells[i], "name") != 0)
            column.kind = COLUMN_OTHER;
        for (guint before = 0; before < i && column.kind > COLUMN_NAME && column.kind != COLUMN_UNITS;
             before++)
            if (header_column(header, before)->kind == column.kind &&
                g_str_equal(header_column(header, before)->level, column.level))
                return error_set(error, STATUS_BAD_INPUT,
                                 "the columns \"%s\" and \"%s\" mean the same; remove or rename one",
                                 header_column(header, before)->heading.text, column.heading.text);
        header->position[column.kind] = (int)i;
        g_array_append_val(header->columns, column);
    }
    /* In the region library's files, the threads are those that marked a region. */
    header->threads_only_mark =
        row->count > 5 && g_str_equal(row->cells[4], "calls") && g_str_equal(row->cells[5], "threads");
    note_lost_levels(header, points);
    return check_columns(header, error);
}
