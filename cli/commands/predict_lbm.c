/* rafter predict lbm: the speed of a lattice Boltzmann code, and its scaling over nodes. */
#include <math.h>

#include "analysis/lbm/chart_lbm.h"
#include "analysis/lbm/summary_lbm.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/flag.h"
#include "cli/machines.h"
#include "cli/outputs.h"

enum { DEFAULT_CELLS = 110, MOST_CELLS = 1000000, LEAST_CHARTED_NODES = 64 };

typedef struct {
    char *cells, *domain, *decomposition, *ranks, *ranks_per_node, *nodes, *output;
    GStrv overrides;
    gboolean json;
} Request;

static void request_clear(Request *request)
{
    g_free(request->cells);
    g_free(request->domain);
    g_free(request->decomposition);
    g_free(request->ranks);
    g_free(request->ranks_per_node);
    g_free(request->nodes);
    g_free(request->output);
    g_strfreev(request->overrides);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static GStrv parse(int argc, char **argv, Request *request, GError **error)
{
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("cells", &request->cells, "N", "Each rank holds N x N x N cells (default 110)"),
        ARGUMENT_TEXT("domain", &request->domain, "XxYxZ",
                      "Instead, all ranks share these cells; one number is a cube"),
        ARGUMENT_TEXT("decomposition", &request->decomposition, "D",
                      "1d, 2d or 3d (default): the axes that are cut"),
        ARGUMENT_TEXT("ranks", &request->ranks, "P", "MPI ranks in all (default: one node's)"),
        ARGUMENT_TEXT("ranks-per-node", &request->ranks_per_node, "p",
                      "Default: as many as the machine has threads"),
        ARGUMENT_OUTPUT(&request->output,
                        "Also chart strong and weak scaling: .svg, .png, .pdf, .eps or .tex"),
        ARGUMENT_TEXT("max-nodes", &request->nodes, "N",
                      "Where the chart ends (default: P/p, and at least 64)"),
        ARGUMENT_SET(&request->overrides),
        ARGUMENT_JSON(&request->json),
        ARGUMENTS_END,
    };
    return arguments_parse(argc, argv,
                           (Usage){"MACHINE", "Predicts the speed of a D3Q19 lattice Boltzmann code.", 1, 1},
                           entries, error);
}

static bool read_domain(const char *text, int domain[LBM_AXES], GError **error)
{
    g_auto(GStrv) edges = g_strsplit_set(text, "xX,", -1);
    guint count = g_strv_length(edges);
    if (count != 1 && count != LBM_AXES)
        return error_set(error, STATUS_BAD_INPUT,
                         "--domain takes one edge or three, as in 400x200x200, not \"%s\"", text);
    for (guint axis = 0; axis < LBM_AXES; axis++)
        if (!flag_read_count("an edge of --domain", g_strstrip(edges[axis % count]), MOST_CELLS,
                             &domain[axis], error))
            return false;
    return true;
}

static bool read_ranks(const Request *request, const Machine *machine, int *ranks, int *per_node,
                       GError **error)
{
    if (!flag_read_count("--ranks", request->ranks, MOST_RANKS, ranks, error) ||
        !flag_read_count("--ranks-per-node", request->ranks_per_node, MOST_RANKS, per_node, error))
        return false;
    if (!request->ranks_per_node) {
        int threads = *ranks == 1 ? 1 : lbm_node_threads(machine);
        if (threads == 0)
            return error_set(error, STATUS_BAD_INPUT,
                             "%s does not say how many cores a node has; give --ranks-per-node",
                             machine->name);
        *per_node = request->ranks ? MIN(*ranks, threads) : threads;
    }
    *ranks = request->ranks ? *ranks : *per_node;
    return *per_node <= *ranks ||
           error_set(error, STATUS_BAD_INPUT, "--ranks-per-node (%d) is more than --ranks (%d)", *per_node,
                     *ranks);
}

/* Both scaling curves pass near the problem that was asked for: the size that is not given has its cells. */
static bool read_problem(const Request *request, const Machine *machine, LbmLayout *layout,
                         LbmScaling *scaling, GError **error)
{
    static const Option decomposition = {
        .name = "--decomposition", .type = OPTION_CHOICE, .choices = "1d|2d|3d"};
    int ranks = 0, per_node = 0, last_axis = LBM_AXES - 1;
    scaling->cells = DEFAULT_CELLS;
    if (request->cells && request->domain)
        return error_set(error, STATUS_BAD_INPUT,
                         "give --cells (per rank) or --domain (over all ranks), not both");
    if (!flag_read_count("--cells", request->cells, MOST_CELLS, &scaling->cells, error) ||
        !flag_read(&decomposition, request->decomposition, &last_axis, error) ||
        !read_ranks(request, machine, &ranks, &per_node, error))
        return false;
    if (request->domain) {
        if (!read_domain(request->domain, scaling->domain, error) ||
            !lbm_layout_domain(scaling->domain, last_axis + 1, ranks, per_node, layout, error))
            return false;
        scaling->cells = (int)lround(cbrt(layout->cells / ranks));
    } else {
        *layout = lbm_layout_cubes(scaling->cells, last_axis + 1, ranks, per_node);
        for (int axis = 0; axis < LBM_AXES; axis++)
            scaling->domain[axis] = (int)lround(cbrt(layout->cells));
    }
    scaling->ranks_per_node = per_node;
    scaling->most_nodes = MIN(MAX(lbm_layout_nodes(layout), LEAST_CHARTED_NODES), MOST_RANKS / per_node);
    if (request->nodes && !request->output)
        return error_set(error, STATUS_BAD_INPUT, "--max-nodes is for the chart; give -o FILE too");
    return flag_read_count("--max-nodes", request->nodes, MOST_RANKS / per_node, &scaling->most_nodes, error);
}

static void print_prediction(const Machine *machine, const LbmPrediction *prediction,
                             const LbmScaling *scaling, bool json)
{
    if (json) {
        json_t *root = summary_lbm_json(machine, prediction);
        if (scaling->count > 0)
            json_object_set_new(root, "scaling", summary_lbm_scaling_json(scaling));
        json_print(root);
        return;
    }
    g_autoptr(Table) breakdown = summary_lbm_breakdown(machine, prediction),
                     parameters = summary_lbm_parameters(prediction);
    table_print(breakdown, stdout);
    putchar('\n');
    table_print(parameters, stdout);
}

bool command_predict_lbm(int argc, char **argv, GError **error)
{
    g_auto(Request) request = {0};
    g_auto(GStrv) operands = parse(argc, argv, &request, error);
    g_autoptr(Machine) machine = operands ? machines_open(operands[0], request.overrides, error) : NULL;
    LbmLayout layout;
    LbmScaling scaling = {0};
    LbmPrediction prediction;
    if (!machine || !read_problem(&request, machine, &layout, &scaling, error) ||
        !lbm_predict(machine, &layout, &prediction, error) ||
        (request.output &&
         (!outputs_check_chart(request.output, true, (Inputs){.machines = operands}, error) ||
          !lbm_scale(machine, &scaling, error))))
        return false;
    print_prediction(machine, &prediction, &scaling, request.json);
    g_autoptr(GPtrArray) doubts = doubts_new();
    doubts_add_run(doubts, machine);
    for (int i = 0; i < prediction.reading_count; i++)
        doubts_add_figure(doubts, prediction.readings[i].weakest);
    g_autoptr(Chart) chart = request.output ? chart_lbm_scaling(machine, &scaling) : NULL;
    for (guint i = 0; chart && i < doubts->len; i++)
        g_ptr_array_add(chart->doubts, g_strdup(doubts->pdata[i]));
    if (chart && !chart_write(chart, request.output, error))
        return false;
    doubts_warn(doubts);
    return true;
}
