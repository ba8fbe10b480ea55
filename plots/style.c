/* Turns a size on paper into a canvas, and picks kernels by name. */
#include "plots/style.h"

#include <math.h>
#include <string.h>

#include "model/short_names.h"

/* Computer Modern at 8 pt, against Arial, on names and numbers. */
#define LATEX_WIDENING 1.12
enum { MOST_LISTED = 8, LISTED_CHARACTERS = 40 };

void style_apply(const ChartStyle *style, Chart *chart)
{
    chart->is_grey = style->is_grey;
    if (style->width == 0)
        return;
    /* gnuplot's pages are whole points, and one that is rounded up would overfill its column. */
    chart->paper = (Paper){floor(style->width + 1e-6), style->font_size};
    int width = (int)lround(chart->paper.width / style->font_size * (double)CHART_LABEL_SIZE);
    chart->height = (int)lround((double)chart->height * width / chart->width);
    chart->width = width;
    chart->font_size = CHART_LABEL_SIZE;
    chart->text_widening = style->is_for_latex ? LATEX_WIDENING : 1;
}

int style_height(const ChartStyle *style, const Chart *chart)
{
    return style->height > 0 ? (int)lround(floor(style->height + 1e-6) * chart->width / chart->paper.width)
                             : 0;
}

static void refuse_pattern(const char *pattern, const GPtrArray *names, GError **error)
{
    guint count = MIN(names->len, MOST_LISTED);
    g_auto(GStrv) shown = short_names((const char *const *)names->pdata, count, LISTED_CHARACTERS);
    g_autofree char *list = g_strjoinv(", ", shown);
    error_set(error, STATUS_BAD_INPUT, "--kernels \"%s\" matches nothing; the chart has %s%s",
              point_short_name(pattern, LISTED_CHARACTERS).text, count ? list : "no named curve",
              count < names->len ? text_of(" and %u more", names->len - count).text : "");
}

/* Returns whether it matched any. */
static bool add_matches(GHashTable *chosen, const char *pattern, const GPtrArray *names, bool takes_parts)
{
    bool is_found = false;
    for (guint i = 0; i < names->len; i++)
        if (takes_parts ? strstr(names->pdata[i], pattern) != NULL
                        : g_pattern_match_simple(pattern, names->pdata[i])) {
            g_hash_table_add(chosen, names->pdata[i]);
            is_found = true;
        }
    return is_found;
}

GHashTable *style_choose_kernels(const ChartStyle *style, const GPtrArray *names, GError **error)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char *const *pattern = style->kernels; *pattern; pattern++)
        if (!add_matches(chosen, *pattern, names, false) && !add_matches(chosen, *pattern, names, true)) {
            refuse_pattern(*pattern, names, error);
            return NULL;
        }
    return g_steal_pointer(&chosen);
}

bool style_refuse_size(GError **error)
{
    return error_set(
        error, STATUS_BAD_INPUT,
        "the title, axes and key leave no room for the chart; give a larger --width or --height, "
        "or a smaller --font-size");
}
