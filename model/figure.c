/* Verdicts and roles of figures. */
#include "model/figure.h"

#include <math.h>
#include <string.h>

const char *const verdict_names[] = {"none", "stable", "noisy", "unresolved", NULL};
const char *const source_names[] = {"measured", "topology",  "inferred", "imported",
                                    "spec",     "published", "set",      NULL};
const char *const counting_names[] = {"none", "named", "traffic", NULL};

void figure_downgrade(Figure *figure, Verdict verdict, const char *reason)
{
    if (verdict <= figure->verdict)
        return;
    figure->verdict = verdict;
    figure->reason = reason;
    figure->has_range = figure->has_range && verdict != VERDICT_UNRESOLVED;
}

bool figure_is(const Figure *figure, unsigned roles)
{
    return figure->row && (figure->row->roles & roles);
}

const char *figure_reason(const Figure *figure)
{
    return figure->reason ? figure->reason : "no reason is recorded";
}

void figure_widen(Figure *figure, double other, const char *reason)
{
    if (!isfinite(figure->value) || !isfinite(other) || figure->verdict == VERDICT_UNRESOLVED)
        return;
    figure->low = fmin(figure->has_range ? figure->low : figure->value, other);
    figure->high = fmax(figure->has_range ? figure->high : figure->value, other);
    figure->has_range = true;
    if (figure->verdict != VERDICT_NONE && fabs(other - figure->value) > STABLE_RANGE * figure->value)
        figure_downgrade(figure, VERDICT_NOISY, reason);
}

void figure_move(Figure *figure, double value, const char *reason)
{
    double old = figure->value, low = figure->has_range ? figure->low : old, factor = value / old;
    double high = figure->has_range ? figure->high : old;
    figure->value = value;
    figure->traffic *= factor;
    figure->per_cycle *= factor;
    figure->has_range = false;
    const double ends[] = {low, high, low * factor, high * factor};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        figure_widen(figure, ends[i], reason);
}

Text figure_range_text(const Figure *figure)
{
    if (!figure->has_range)
        return text_of("-");
    QuantityText low = quantity_text(figure->low, figure->unit),
                 high = quantity_text(figure->high, figure->unit);
    char *unit = strchr(low.text, ' ');
    if (unit && g_str_has_suffix(high.text, unit))
        *unit = '\0';
    return text_of("%s to %s", low.text, high.text);
}
