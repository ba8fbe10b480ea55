/* The formats of pictures: each one's script, and what gnuplot leaves out of its files. */
#ifndef RAFTER_PLOTS_PICTURE_H
#define RAFTER_PLOTS_PICTURE_H

#include "plots/chart.h"

/* How an SVG's comment begins. */
#define PICTURE_MARK "<!-- Drawn by Rafter."

typedef enum {
    PICTURE_SVG,
    PICTURE_PNG,
    PICTURE_PDF,
    PICTURE_EPS,
    PICTURE_TEX,
    PICTURE_UNKNOWN
} PictureFormat;

PictureFormat picture_format(const char *path);

/* The commands that draw the chart. The names are of files in the script's folder. */
char *picture_script(const Chart *chart, PictureFormat format, const char *data_name,
                     const char *picture_name);

/* In points. */
double picture_font_size(const Chart *chart);

/* Adds the size on paper, and to SVG the mark and the doubts. */
void picture_finish(GString *picture, const Chart *chart, PictureFormat format);

#endif
