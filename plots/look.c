/* Writes gnuplot's styles for lines and marks. */
#include "plots/look.h"

#define OUTLINE_WIDTH 1.2

Text look_clause(const Look *look)
{
    const char *kind = look->line_width > 0 ? (look->mark ? "linespoints" : "lines") : "points";
    return text_of("%s linewidth %g%s%s linecolor rgb '%s'%s", kind,
                   look->line_width > 0 ? look->line_width : OUTLINE_WIDTH,
                   look->dashes ? text_of(" dashtype %s", look->dashes).text : "",
                   look->mark ? text_of(" pointtype %d pointsize %g", look->mark, look->mark_size).text : "",
                   look->colour,
                   look->mark_interval > 1 ? text_of(" pointinterval %d", look->mark_interval).text : "");
}

const char *look_dashes(int position)
{
    static const char *const dashes[CHART_COLOURS] = {
        NULL, "(9, 5)", "(2, 4)", "(12, 4, 2, 4)", "(22, 6)", "(10, 4, 2, 4, 2, 4)", "(5, 10)"};
    return dashes[position % CHART_COLOURS];
}

int look_mark(int position)
{
    static const int marks[] = {7, 5, 9, 13, 11, 15, 6, 4, 8, 12, 10, 14, 2};
    return marks[(size_t)position % G_N_ELEMENTS(marks)];
}
