/* Picks and ranks figures. */
#include "model/selection.h"

#include <math.h>

#include "model/roofline.h"

bool figure_is_ranked(const Figure *figure)
{
    return !figure_is(figure, KEY_UNRANKED) &&
           (figure->unit == UNIT_FLOPS_PER_SECOND || figure->unit == UNIT_BYTES_PER_SECOND ||
            figure->unit == UNIT_PER_SECOND || figure->unit == UNIT_HERTZ || figure->unit == UNIT_SECONDS);
}

static bool has_title(const Figure *figure)
{
    return figure_is(figure, KEY_HEADLINE | KEY_LEVEL) &&
           !key_qualifiers(key_without(figure->key, "node").text)[0];
}

bool figure_is_headline(const Machine *machine, const Figure *figure)
{
    return has_title(figure) && (!figure->row->yields_to || figure->source == SOURCE_SET ||
                                 !machine_figure(machine, key_of("%s", figure->row->yields_to)));
}

bool figure_is_watched(const Machine *machine, const Figure *figure, char *const *patterns)
{
    if (!figure_is_ranked(figure))
        return false;
    for (char *const *pattern = patterns; pattern && *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, figure->key) ||
            g_pattern_match_simple(*pattern, key_without(figure->key, "node").text))
            return true;
    return !patterns && figure_is_headline(machine, figure);
}

double figure_merit(const Figure *figure)
{
    if (!figure || !(figure->value > 0) || isinf(figure->value))
        return NAN;
    return figure->unit == UNIT_SECONDS ? -log(figure->value) : log(figure->value);
}

bool figure_is_usable(const Figure *figure)
{
    return !isnan(figure_merit(figure)) && figure->verdict != VERDICT_UNRESOLVED;
}

double merit_value(double merit, Unit unit)
{
    return exp(unit == UNIT_SECONDS ? -merit : merit);
}

Text figure_name(const Figure *figure)
{
    return has_title(figure) ? figure_title(figure) : text_of("%s", key_without(figure->key, "node").text);
}
