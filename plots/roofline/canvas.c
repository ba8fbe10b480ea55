/* Builds a roofline's plot command. */
#include "plots/roofline/canvas.h"

void drawing_block(Drawing *drawing, const char *comment, const char *title, const char *format, ...)
{
    g_string_append_printf(drawing->plot, "%sdata index %d with ",
                           drawing->plot->len ? ", \\\n    " : "plot ", chart_block(drawing->chart, comment));
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(drawing->plot, format, arguments);
    va_end(arguments);
    g_string_append_printf(drawing->plot, " title %s", chart_quote(title ? title : "").text);
    if (title) {
        drawing->key_entries++;
        drawing->key_width = MAX(drawing->key_width, labels_text_width(title));
    }
}

void drawing_row(Drawing *drawing, Point point)
{
    chart_row(drawing->chart, "%.9g %.9g", point.x, point.y / axis_scale(&drawing->y));
}

const char *drawing_level_colour(const Drawing *drawing, const Roof *level)
{
    /* Links come last, so that a level has the same colour with and without them. */
    const GArray *levels = drawing->rooflines[0]->levels;
    int position = 0;
    for (guint i = 0; i < levels->len; i++) {
        const Roof *other = &g_array_index(levels, Roof, i);
        position += !other->is_link && (other < level || level->is_link);
    }
    return chart_colour(position);
}
