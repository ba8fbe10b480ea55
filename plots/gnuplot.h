/* Runs gnuplot on a script. */
#ifndef RAFTER_GNUPLOT_H
#define RAFTER_GNUPLOT_H

#include "base/error.h"

/* The variable that tells a script to draw on standard output. */
#define GNUPLOT_PIPED "piped"

/* Runs the script in its own folder and returns the picture's bytes; errors call it `picture`. When gnuplot
 * is missing the error's code is STATUS_UNAVAILABLE. */
GString *gnuplot_draw(const char *script_path, const char *picture, GError **error);

#endif
