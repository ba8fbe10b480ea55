/* The chart of a BLAS's rate against size. */
#include "model/roofline.h"
#include "plots/lines.h"
#include "suites/libraries/parts.h"

static void add_crew(Lines *lines, const Machine *machine, const char *routine, const char *qualifiers,
                     int style)
{
    Key key = key_of("library.%s%s", routine, qualifiers);
    const Curve *curve = machine_curve(machine, key);
    const Figure *best = machine_figure(machine, key);
    if (!curve || !best || curve->points->len == 0)
        return;
    Text crew = text_of("%d thread%s", best->threads, best->threads == 1 ? "" : "s");
    lines_add(lines, curve, crew.text, STROKE_MARKED_LINE, style);
    doubts_add_figure(lines->chart->doubts, best);
    double share = machine_value(machine, key_of("library.%s.share%s", routine, qualifiers));
    if (!(share > 0))
        return;
    g_autoptr(Curve) ceiling = curve_new(UNIT_COUNT, UNIT_FLOPS_PER_SECOND);
    curve_add(ceiling, curve_point(curve, 0).x, best->value / share);
    curve_add(ceiling, curve_point(curve, curve->points->len - 1).x, best->value / share);
    lines_add(lines, ceiling, text_of("FMA ceiling, %s", crew.text).text, STROKE_DASHED_LINE, style);
    axis_include(&lines->y, 1.1 * best->value / share);
}

void libraries_draw(const Machine *machine, GPtrArray *charts)
{
    for (int routine = 0; routine < ROUTINES; routine++) {
        const char *name = routine_name(routine);
        const Figure *all = machine_figure(machine, key_of("library.%s", name));
        if (!all)
            continue;
        Text title = text_of("%s on %s", roof_word_label(name).text, chart_subject(machine, "cpu", 0).text);
        g_autoptr(Chart) chart = chart_new(text_of("library-%s", name).text, title.text,
                                           "The BLAS's best sample at each size of square matrices, under "
                                           "the FMA ceiling of the same threads.");
        /* On a linear axis, one thread of many would lie flat at the bottom. */
        Lines lines = lines_begin(
            chart, (Axis){.label = "Matrix order", .unit = UNIT_COUNT, .log = true},
            (Axis){.label = "Performance", .unit = UNIT_FLOPS_PER_SECOND, .log = all->threads > 8});
        add_crew(&lines, machine, name, "", 0);
        add_crew(&lines, machine, name, "@threads=1", 1);
        if (lines_end(&lines, title.text))
            g_ptr_array_add(charts, g_steal_pointer(&chart));
    }
}
