/* Verdicts and roles of figures. */
#include "model/figure.h"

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
}

bool figure_is(const Figure *figure, unsigned roles)
{
    return figure->row && (figure->row->roles & roles);
}

const char *figure_reason(const Figure *figure)
{
    return figure->reason ? figure->reason : "no reason is recorded";
}
