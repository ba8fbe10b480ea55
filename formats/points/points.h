/* Reads application points from files of any known format, which it tells by their content. */
#ifndef RAFTER_FORMATS_POINTS_H
#define RAFTER_FORMATS_POINTS_H

#include "formats/points/points_reader.h"

enum { POINTS_MOST_FILE_BYTES = 256 << 20 };

/* The points of all the files, in which likwid's runs and the ranks of one program are joined. There is at
 * least one, or else an error. `tensor_flops` is NULL or holds the texts of --tensor-flops: "N" flops per
 * tensor instruction, or "TEXT=N" for the kernels whose name holds TEXT. Both lists end with NULL. */
Points *points_read(char *const *paths, char *const *tensor_flops, GError **error);

/* The same for texts in memory. */
Points *points_parse(const PointsText *texts, size_t count, char *const *tensor_flops, GError **error);

#endif
