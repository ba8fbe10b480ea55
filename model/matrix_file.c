/* Values and verdicts are arrays of rows. A pair that was not measured is null in both. */
#include "model/matrix_file.h"

#include <math.h>

static json_t *side_to_json(const GArray *side)
{
    json_t *numbers = json_array();
    for (guint i = 0; i < side->len; i++)
        json_array_append_new(numbers, json_integer(matrix_number(side, i)));
    return numbers;
}

static json_t *value_of(const MatrixCell *cell)
{
    return json_of_number(cell->value);
}

static json_t *verdict_of(const MatrixCell *cell)
{
    return json_string(verdict_names[cell->verdict]);
}

static json_t *reason_of(const MatrixCell *cell)
{
    return cell->reason ? json_string(cell->reason) : json_null();
}

static json_t *layer_to_json(const Matrix *matrix, json_t *(*member_of)(const MatrixCell *cell))
{
    json_t *rows = json_array();
    for (guint r = 0; r < matrix->rows->len; r++) {
        json_t *row = json_array();
        for (guint c = 0; c < matrix->columns->len; c++) {
            const MatrixCell *cell =
                matrix_cell(matrix, matrix_number(matrix->rows, r), matrix_number(matrix->columns, c));
            json_array_append_new(row, cell ? member_of(cell) : json_null());
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

json_t *matrix_to_json(const Matrix *matrix)
{
    return json_pack("{ss ss ss so so so so so}", "unit", unit_names[matrix->unit], "row_name",
                     matrix->names[0], "column_name", matrix->names[1], "rows", side_to_json(matrix->rows),
                     "columns", side_to_json(matrix->columns), "values", layer_to_json(matrix, value_of),
                     "verdicts", layer_to_json(matrix, verdict_of), "reasons",
                     layer_to_json(matrix, reason_of));
}

static const json_t *cell_member(const json_t *object, const char *layer, size_t row, size_t column)
{
    return json_array_get(json_array_get(json_object_get(object, layer), row), column);
}

static bool is_side_number(const json_t *number)
{
    return json_is_integer(number) && json_integer_value(number) >= 0 &&
           json_integer_value(number) <= G_MAXINT;
}

static bool read_cell(Machine *machine, Matrix *matrix, const json_t *object, size_t r, size_t c)
{
    const json_t *row = json_array_get(json_object_get(object, "rows"), r),
                 *column = json_array_get(json_object_get(object, "columns"), c),
                 *value = cell_member(object, "values", r, c);
    const char *reason = json_string_value(cell_member(object, "reasons", r, c));
    int verdict = json_word_position(verdict_names, cell_member(object, "verdicts", r, c));
    if (!is_side_number(row) || !is_side_number(column) ||
        !(json_is_null(value) || (json_is_number(value) && json_number_value(value) >= 0)))
        return false;
    MatrixCell cell = {json_is_null(value) ? NAN : json_number_value(value), (Verdict)MAX(verdict, 0),
                       reason ? machine_text(machine, "%s", reason) : NULL};
    return (json_is_null(value) && verdict < 0) ||
           matrix_set(matrix, (int)json_integer_value(row), (int)json_integer_value(column), cell);
}

bool matrix_from_json(Machine *machine, Key key, const json_t *object, GError **error)
{
    int unit = json_word_position(unit_names, json_object_get(object, "unit"));
    const char *row_name = json_string_value(json_object_get(object, "row_name")),
               *column_name = json_string_value(json_object_get(object, "column_name"));
    size_t rows = json_array_size(json_object_get(object, "rows")),
           columns = json_array_size(json_object_get(object, "columns"));
    bool ok = unit >= 0 && row_name && column_name && rows <= MOST_MATRIX_SIDE && columns <= MOST_MATRIX_SIDE;
    Matrix *matrix = ok ? machine_add_matrix(machine, key, (Unit)unit, row_name, column_name) : NULL;
    for (size_t i = 0; ok && i < rows * columns; i++)
        ok = read_cell(machine, matrix, object, i / columns, i % columns);
    return ok || error_set(error, STATUS_BAD_INPUT,
                           "matrix %s needs a known unit, names and up to %d numbers for its rows and "
                           "columns, and a value or null for each pair",
                           key.text, MOST_MATRIX_SIDE);
}
