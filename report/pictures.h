/* Charts that are drawn only to be embedded in a page. */
#ifndef RAFTER_REPORT_PICTURES_H
#define RAFTER_REPORT_PICTURES_H

#include "base/error.h"
#include "base/interrupt.h"

typedef struct {
    InterruptHold hold; /* an interrupt waits until the folder is gone */
    char *scratch;
    const char *folder; /* where the pictures are; NULL without gnuplot */
} Pictures;

/* Draws the charts into a temporary folder. A missing gnuplot is no error. Clear `pictures` whatever it
 * returns. */
bool pictures_draw(Pictures *pictures, const GPtrArray *charts, GError **error);
void pictures_clear(Pictures *pictures);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pictures, pictures_clear)

/* The same into a folder that stays. `is_drawn` is false without gnuplot. */
bool pictures_draw_into(const char *folder, const GPtrArray *charts, bool *is_drawn, GError **error);

#endif
