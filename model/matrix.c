/* Keeps only the cells that are set, because a large node measures a part of its pairs. */
#include "model/matrix.h"

#include <math.h>

typedef struct {
    gint64 pair; /* first, so that the entry is its own key */
    MatrixCell cell;
} Entry;

static gint64 pair_of(int row, int column)
{
    return (gint64)row << 32 | (guint)column;
}

static guint hash_pair(const void *pair)
{
    guint64 bits = *(const guint64 *)pair;
    return (guint)(bits >> 32) * 4099U + (guint)bits;
}

Matrix *matrix_new(const char *key, Unit unit, const char *row_name, const char *column_name)
{
    Matrix *matrix = g_new(Matrix, 1);
    *matrix = (Matrix){.key = key,
                       .unit = unit,
                       .names = {row_name, column_name},
                       .rows = g_array_new(FALSE, FALSE, sizeof(int)),
                       .columns = g_array_new(FALSE, FALSE, sizeof(int)),
                       .cells = g_hash_table_new_full(hash_pair, g_int64_equal, g_free, NULL)};
    return matrix;
}

void matrix_free(Matrix *matrix)
{
    g_array_unref(matrix->rows);
    g_array_unref(matrix->columns);
    g_hash_table_unref(matrix->cells);
    g_free(matrix);
}

/* Where the number is, or belongs. */
static guint position_of(const GArray *side, int number)
{
    guint low = 0, high = side->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (matrix_number(side, middle) < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_number(const GArray *side, int number)
{
    guint position = position_of(side, number);
    return position < side->len && matrix_number(side, position) == number;
}

bool matrix_set(Matrix *matrix, int row, int column, MatrixCell cell)
{
    bool has_row = has_number(matrix->rows, row), has_column = has_number(matrix->columns, column);
    if ((!has_row && matrix->rows->len == MOST_MATRIX_SIDE) ||
        (!has_column && matrix->columns->len == MOST_MATRIX_SIDE))
        return false;
    if (!has_row)
        g_array_insert_val(matrix->rows, position_of(matrix->rows, row), row);
    if (!has_column)
        g_array_insert_val(matrix->columns, position_of(matrix->columns, column), column);
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){pair_of(row, column), cell};
    g_hash_table_add(matrix->cells, entry);
    return true;
}

const MatrixCell *matrix_cell(const Matrix *matrix, int row, int column)
{
    gint64 pair = pair_of(row, column);
    const Entry *entry = matrix ? g_hash_table_lookup(matrix->cells, &pair) : NULL;
    return entry ? &entry->cell : NULL;
}

void matrix_doubt_below(Matrix *matrix, double least, const char *reason)
{
    g_autoptr(GList) entries = matrix ? g_hash_table_get_keys(matrix->cells) : NULL;
    for (const GList *link = entries; link; link = link->next) {
        MatrixCell *cell = &((Entry *)link->data)->cell;
        if (cell->verdict == VERDICT_STABLE && cell->value < least)
            *cell = (MatrixCell){cell->value, VERDICT_NOISY, reason};
    }
}

double matrix_value(const Matrix *matrix, int row, int column)
{
    const MatrixCell *cell = matrix_cell(matrix, row, column);
    return cell ? cell->value : NAN;
}
