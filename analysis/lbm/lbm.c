/* A time step is a sweep bound by memory traffic, then the halo exchange; nothing overlaps. */
#include "analysis/lbm/lbm.h"

#include <math.h>

/* Five of the 19 populations cross a face. An update loads each, and stores it after a write-allocate read.
 */
#define FACE_BYTES_PER_CELL (5 * 8.0)
#define LATTICE_BYTES_PER_CELL (19 * 8.0)
#define TRAFFIC_PER_CELL (3 * LATTICE_BYTES_PER_CELL)
#define TRAFFIC_PER_NAMED_BYTE 1.5

const char *const lbm_scope_names[LBM_SCOPES] = {[LBM_INTER] = "inter", [LBM_INTRA] = "intra"};

double lbm_working_set(const LbmLayout *layout)
{
    return 2 * LATTICE_BYTES_PER_CELL * lbm_volume(layout->block) * layout->ranks_per_node;
}

/* Over the axes, a row of p ranks sends 4p + 2 faces to other nodes and 2(p - 1) within its own. */
static double faces_along(const LbmLayout *layout, LbmScope scope, int axis)
{
    double rows = (double)layout->ranks_per_node / layout->node[axis];
    return 2 * rows * (scope == LBM_INTER ? layout->leaves_node[axis] : layout->node[axis] - 1);
}

static bool use_reading(LbmPrediction *prediction, const Reading *reading, GError **error)
{
    if (reading->unit == UNIT_SECONDS ? isinf(reading->value) : reading->value <= 0)
        return error_set(
            error, STATUS_BAD_INPUT,
            "with %s = %g a time step never ends; the ideal is a latency of 0 and a bandwidth of inf",
            reading->key.text, reading->value);
    for (const Reading *used = prediction->readings; used < prediction->readings + prediction->reading_count;
         used++)
        if (g_str_equal(used->key.text, reading->key.text) && used->value == reading->value)
            return true;
    prediction->readings[prediction->reading_count++] = *reading;
    return true;
}

/* As in the paper, a scope that carries any face pays its latency in every exchange step. */
static bool add_exchange(const Machine *machine, LbmScope scope, LbmPrediction *prediction, GError **error)
{
    const LbmLayout *layout = &prediction->layout;
    LbmExchange *exchange = &prediction->exchanges[scope];
    Key stem = key_of("mpi.%s.ring", lbm_scope_names[scope]);
    for (int axis = 0; axis < LBM_AXES; axis++)
        exchange->faces += faces_along(layout, scope, axis);
    for (int axis = 0; exchange->faces > 0 && axis < LBM_AXES; axis++) {
        if (!layout->exchanges[axis])
            continue;
        double face_bytes = FACE_BYTES_PER_CELL * lbm_volume(layout->block) / layout->block[axis];
        double bytes = faces_along(layout, scope, axis) * face_bytes;
        Reading latency, bandwidth;
        if (!reading_of_segment(machine, stem.text, layout->ranks_per_node, face_bytes, &latency, &bandwidth,
                                error) ||
            !use_reading(prediction, &latency, error) || !use_reading(prediction, &bandwidth, error))
            return false;
        exchange->bytes += bytes;
        exchange->latency_seconds += latency.value;
        /* The ring's bandwidth counts what is sent and what is received. */
        exchange->transfer_seconds += bytes / (bandwidth.value / 2);
    }
    prediction->seconds += exchange->latency_seconds + exchange->transfer_seconds;
    return true;
}

bool lbm_predict(const Machine *machine, const LbmLayout *layout, LbmPrediction *prediction, GError **error)
{
    *prediction = (LbmPrediction){.layout = *layout, .traffic = TRAFFIC_PER_CELL * lbm_volume(layout->block)};
    Reading memory;
    if (!reading_of_bandwidth(machine, LBM_MEMORY_KEY, layout->ranks_per_node, &memory, error) ||
        !use_reading(prediction, &memory, error))
        return false;
    double share = TRAFFIC_PER_NAMED_BYTE * memory.value / layout->ranks_per_node;
    prediction->seconds = prediction->computation_seconds = prediction->traffic / share;
    if (!add_exchange(machine, LBM_INTER, prediction, error) ||
        !add_exchange(machine, LBM_INTRA, prediction, error))
        return false;
    prediction->lups = layout->cells / prediction->seconds;
    prediction->lups_without_communication = layout->cells / prediction->computation_seconds;
    return prediction->seconds > 0 ||
           error_set(error, STATUS_BAD_INPUT, "with %s = inf and no communication, a time step takes no time",
                     LBM_MEMORY_KEY);
}

int lbm_node_threads(const Machine *machine)
{
    const Figure *figure = machine_figure(machine, key_of(LBM_MEMORY_KEY));
    const double counts[] = {figure ? figure->threads : 0, facts_number(machine->hardware, "cpu.threads"),
                             facts_number(machine->hardware, "cpu.cores")};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i] >= 1 && counts[i] <= G_MAXUINT16)
            return (int)counts[i];
    return 0;
}
