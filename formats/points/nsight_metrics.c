/* Reads a metric's name as a counter and a form, and checks its unit against both. */
#include "formats/points/nsight_metrics.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum { MOST_NAME_BYTES = 200 };

#define INSTRUCTION(operation, position)                                                                     \
    {                                                                                                        \
        "sm__sass_thread_inst_executed_op_" operation "_pred_on.sum", "inst", 1,                             \
            METRIC_INSTRUCTIONS + (position)                                                                 \
    }

/* A metric's best counter comes first. The cycles of the caches' return paths, with their widths, are what
 * NVIDIA's hierarchical roofline sections collect in place of bytes. */
static const struct {
    const char *name, *unit;
    double factor;
    int metric;
} counters[] = {
    {"sm__cycles_elapsed.avg", "cycle", 1, METRIC_CYCLES},
    {"gpu__time_duration.sum", "second", 1, METRIC_DURATION},
    {"sm__inst_executed_pipe_tensor.sum", "inst", 1, METRIC_TENSOR},
    {"sm__inst_executed_pipe_tensor_op_hmma_type_hfma2.sum", "inst", 1, METRIC_TENSOR_HFMA},
    {"l1tex__t_bytes.sum", "byte", 1, METRIC_BYTES},
    {"l1tex__t_sectors.sum", "sector", 32, METRIC_BYTES},
    {"l1tex__lsu_writeback_active_mem_lgds.sum", "cycle", 128, METRIC_BYTES},
    {"l1tex__lsu_writeback_active_mem_lg.sum", "cycle", 128, METRIC_BYTES},
    {"l1tex__lsu_writeback_active.sum", "cycle", 128, METRIC_BYTES},
    {"lts__t_bytes.sum", "byte", 1, METRIC_BYTES + 1},
    {"lts__t_sectors.sum", "sector", 32, METRIC_BYTES + 1},
    {"lts__lts2xbar_cycles_active.sum", "cycle", 32, METRIC_BYTES + 1},
    {"dram__bytes.sum", "byte", 1, METRIC_BYTES + 2},
    {"dram__bytes_read.sum", "byte", 1, METRIC_DRAM_READ},
    {"dram__bytes_write.sum", "byte", 1, METRIC_DRAM_WRITTEN},
    INSTRUCTION("dadd", 0),
    INSTRUCTION("dmul", 1),
    INSTRUCTION("dfma", 2),
    INSTRUCTION("fadd", 3),
    INSTRUCTION("fmul", 4),
    INSTRUCTION("ffma", 5),
    INSTRUCTION("hadd", 6),
    INSTRUCTION("hmul", 7),
    INSTRUCTION("hfma", 8),
    INSTRUCTION("fadd2", 9),
    INSTRUCTION("fmul2", 10),
    INSTRUCTION("ffma2", 11),
};

static Metric tensor_sign_named(const char *name)
{
    if (strstr(name, ".peak_sustained") || strstr(name, "hfma2"))
        return METRICS;
    if (g_str_has_prefix(name, "sm__ops_path_tensor"))
        return METRIC_MATRIX_OPERATIONS;
    return g_str_has_prefix(name, "sm__pipe_tensor") ||
                   g_str_has_prefix(name, "sm__inst_executed_pipe_tensor")
               ? METRIC_TENSOR_ACTIVITY
               : METRICS;
}

static MetricName counter_named(const char *name)
{
    static const char *const suffixes[FORMS] = {"", ".per_second", ".per_cycle_elapsed"};
    for (int i = 0; i < (int)G_N_ELEMENTS(counters); i++) {
        size_t length = strlen(counters[i].name);
        if (strncmp(name, counters[i].name, length) != 0)
            continue;
        for (int form = 0; form < FORMS; form++) {
            /* Cycles are an SM's, so they do not make a total of what is counted per cycle of a cache. */
            if (!g_str_equal(name + length, suffixes[form]) ||
                (form == FORM_PER_CYCLE && !g_str_equal(counters[i].unit, "inst")))
                continue;
            bool is_clock = counters[i].metric == METRIC_CYCLES && form == FORM_PER_SECOND;
            return (MetricName){is_clock ? METRIC_CLOCK : (Metric)counters[i].metric, (MetricForm)form,
                                i * FORMS + form, counters[i].unit, counters[i].factor};
        }
    }
    return (MetricName){.metric = tensor_sign_named(name), .factor = 1};
}

MetricName nsight_metric_named(const char *name)
{
    const char *bracket = strrchr(name, '(');
    name = bracket ? bracket + 1 : name;
    size_t length = strcspn(name, ")");
    char plain[MOST_NAME_BYTES] = "";
    for (size_t i = 0; i < length && length < sizeof plain; i++)
        plain[i] = g_ascii_tolower(name[i]);
    /* The sums over an SM's partitions are the SM's, and both have one clock. */
    bool is_of_partitions = g_str_has_prefix(plain, "smsp__");
    if (is_of_partitions)
        plain[3] = 'm';
    return counter_named(is_of_partitions ? plain + 2 : plain);
}

/* Of `length` bytes such as "Mbyte", where `base` is "byte". Prefixes are decimal. */
static double prefixed_scale(const char *unit, size_t length, const char *base)
{
    static const char prefixes[] = "nuKkmMGT";
    static const double scales[] = {1e-9, 1e-6, 1e3, 1e3, 1e-3, 1e6, 1e9, 1e12};
    /* Newer versions write "us" for "usecond". */
    if (g_str_equal(base, "second") && length > 0 && g_ascii_tolower(unit[length - 1]) == 's')
        base = "s";
    size_t base_length = strlen(base);
    if (length < base_length || g_ascii_strncasecmp(unit + length - base_length, base, base_length) != 0)
        return NAN;
    if (length == base_length)
        return 1;
    return length == base_length + 1 && strchr(prefixes, unit[0])
               ? scales[strchr(prefixes, unit[0]) - prefixes]
               : NAN;
}

double nsight_metric_scale(const MetricName *name, const char *unit)
{
    if (name->metric >= METRIC_TENSOR_ACTIVITY)
        return 1;
    size_t above = strcspn(unit, "/");
    if (!unit[above] && name->form == FORM_TOTAL)
        return name->factor * prefixed_scale(unit, above, name->unit);
    if (!unit[above])
        return name->form == FORM_PER_SECOND && g_str_equal(name->unit, "cycle")
                   ? name->factor * prefixed_scale(unit, above, "hz")
                   : NAN;
    const char *below = unit + above + 1, *divisor = name->form == FORM_PER_CYCLE ? "cycle" : "second";
    return name->form == FORM_TOTAL ? NAN
                                    : name->factor * prefixed_scale(unit, above, name->unit) /
                                          prefixed_scale(below, strlen(below), divisor);
}
