/* Draws predicted updates per second against node count. */
#include "analysis/lbm/chart_lbm.h"

#include "plots/lines.h"

/* Weak scaling is drawn per node: on a logarithmic axis of totals its curves would lie on each other. */
static void add_panel(Chart *chart, const LbmScaling *scaling, LbmScalingKind kind, const char *title)
{
    static const char *const names[] = {"1D decomposition", "2D decomposition", "3D decomposition"};
    bool is_weak = kind == LBM_WEAK;
    Lines lines =
        lines_begin(chart, (Axis){.label = "Nodes", .unit = UNIT_COUNT, .log = true, .most_ticks = 8},
                    (Axis){.label = is_weak ? "Lattice updates per node" : "Lattice updates",
                           .unit = UNIT_PER_SECOND,
                           .log = !is_weak});
    lines.key_below = true;
    for (int line = 0; line <= LBM_AXES; line++) {
        g_autoptr(Curve) curve = curve_new(UNIT_COUNT, UNIT_PER_SECOND);
        for (int i = 0; i < scaling->count; i++) {
            const LbmScalingPoint *point = &scaling->points[kind][i];
            double lups = line < LBM_AXES ? point->lups[line] : point->lups_without_communication;
            curve_add(curve, scaling->nodes[i], is_weak ? lups / scaling->nodes[i] : lups);
        }
        if (line < LBM_AXES)
            lines_add(&lines, curve, names[line], STROKE_MARKED_LINE, line);
        else
            lines_add(&lines, curve, "without communication", STROKE_DASHED_LINE, -1);
    }
    lines_end(&lines, title);
}

Chart *chart_lbm_scaling(const Machine *machine, const LbmScaling *scaling)
{
    g_autofree char *name = g_utf8_substring(machine->name, 0, MIN(g_utf8_strlen(machine->name, -1), 24));
    const int *domain = scaling->domain;
    Chart *chart = chart_new("lbm-scaling", "Predicted scaling of a D3Q19 lattice Boltzmann code",
                             "Strong scaling keeps the domain, and weak scaling the cells of each rank.");
    chart_begin_panels(chart, LBM_SCALING_KINDS);
    /* Keeps the label clear of the key below it. */
    chart_command(chart, "set xlabel offset 0, 0.6");
    add_panel(chart, scaling, LBM_STRONG,
              text_of("Strong scaling on %s: %d×%d×%d cells", name, domain[0], domain[1], domain[2]).text);
    add_panel(chart, scaling, LBM_WEAK,
              text_of("Weak scaling: %d³ cells per rank, %d rank%s per node", scaling->cells,
                      scaling->ranks_per_node, scaling->ranks_per_node == 1 ? "" : "s")
                  .text);
    chart_end_panels(chart);
    return chart;
}
