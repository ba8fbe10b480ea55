/* A row's optional cells that an attainable time needs: its mix and its threads. */
#ifndef RAFTER_FORMATS_POINTS_POINTS_MIX_H
#define RAFTER_FORMATS_POINTS_POINTS_MIX_H

#include "formats/points/points_header.h"

/* `numbers` are by column, and NAN where missing. Mixes give the bytes of a point that has none. One
 * that contradicts them is left out, with a note. */
void mix_take(const Header *header, const double *numbers, AppPoint *point, Points *points);

void threads_take(const Header *header, const Row *row, AppPoint *point, Points *points);

#endif
