/* Values over pairs of domains, cores or ranks. */
#ifndef RAFTER_MODEL_MATRIX_H
#define RAFTER_MODEL_MATRIX_H

#include "model/figure.h"

enum { MOST_MATRIX_SIDE = 1024 };

typedef struct {
    double value; /* NAN when unresolved */
    Verdict verdict;
    const char *reason; /* or NULL; it must outlive the matrix */
} MatrixCell;

typedef struct {
    const char *key;
    Unit unit;
    const char *names[2];   /* the qualifiers that select a row and a column: "domain" and "memory" */
    GArray *rows, *columns; /* of int, rising: the numbers that have a cell */
    GHashTable *cells;
    bool mirrors_figures; /* each cell is a figure too, so a file need not hold the matrix */
} Matrix;

/* The texts must outlive it. */
Matrix *matrix_new(const char *key, Unit unit, const char *row_name, const char *column_name);
void matrix_free(Matrix *matrix);

/* Rows and columns are given by their numbers. False, with nothing set, past MOST_MATRIX_SIDE of either. */
bool matrix_set(Matrix *matrix, int row, int column, MatrixCell cell);

/* NULL for a pair that was not measured. The matrix may be NULL. */
const MatrixCell *matrix_cell(const Matrix *matrix, int row, int column);

/* Makes the stable cells whose value lies below `least` noisy. The matrix may be NULL. */
void matrix_doubt_below(Matrix *matrix, double least, const char *reason);

/* NAN where the cell is missing or has no value. */
double matrix_value(const Matrix *matrix, int row, int column);

static inline int matrix_number(const GArray *side, guint position)
{
    return g_array_index(side, int, position);
}

#endif
