/* Reads application points from files of any known format, which it tells by their content. */
#ifndef RAFTER_FORMATS_POINTS_H
#define RAFTER_FORMATS_POINTS_H

#include "formats/points/points_reader.h"

enum { POINTS_MOST_FILE_BYTES = 256 << 20 };

/* The points of all the files, in which likwid's runs and the ranks of one program are joined. There is at
 * least one, or else an error. `paths` ends with NULL, and `options` may be NULL. */
Points *points_read(char *const *paths, const PointsOptions *options, GError **error);

/* The same for texts in memory. */
Points *points_parse(const PointsText *texts, size_t count, const PointsOptions *options, GError **error);

#endif
