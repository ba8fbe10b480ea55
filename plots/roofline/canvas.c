/* Builds a roofline's plot command. */
#include "plots/roofline/canvas.h"

#include <string.h>

void canvas_block(Canvas *canvas, const char *comment, const char *title, const char *format, ...)
{
    g_string_append_printf(canvas->plot, "%sdata index %d ", canvas->plot->len ? ", \\\n    " : "plot ",
                           chart_block(canvas->chart, comment));
    g_string_append(canvas->plot, strstr(format, "variable") ? "using 1:2:3 with " : "with ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(canvas->plot, format, arguments);
    va_end(arguments);
    g_string_append_printf(canvas->plot, " title %s", chart_quote(title ? title : "").text);
    if (title) {
        canvas->key_entries++;
        canvas->key_width = MAX(canvas->key_width, labels_text_width(title));
    }
}

void canvas_row(Canvas *canvas, Point point)
{
    chart_row(canvas->chart, "%.9g %.9g", point.x, point.y / axis_scale(&canvas->y));
}

const char *canvas_level_colour(const Canvas *canvas, const Roof *level)
{
    /* Links come last, so that a level has the same colour with and without them. */
    const GArray *levels = canvas->rooflines[0]->levels;
    int position = 0;
    for (guint i = 0; i < levels->len; i++) {
        const Roof *other = &g_array_index(levels, Roof, i);
        position += !other->is_link && (other < level || level->is_link);
    }
    return chart_colour(position);
}
