/* A matrix in machine.json. */
#ifndef RAFTER_MODEL_MATRIX_FILE_H
#define RAFTER_MODEL_MATRIX_FILE_H

#include "base/json.h"
#include "model/machine.h"

json_t *matrix_to_json(const Matrix *matrix);

/* Adds the object's cells to the machine's matrix of that key. */
bool matrix_from_json(Machine *machine, Key key, const json_t *object, GError **error);

#endif
