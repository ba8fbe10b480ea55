/* Fits a level's costs to its kernels' bandwidths, and its overlap to the intensity sweep. */
#include "model/line_costs.h"

#include <math.h>

#include "base/statistics.h"

enum {
    MOST_KERNELS = 16,
    LEAST_KERNELS_FOR_ERROR = 5,
    DESCENT_ROUNDS = 200,
    LEAST_SWEEP_POINTS = 5,
    BANDWIDTH_POINTS = 3
};

const char *const port_names[PORT_KINDS] = {"loads", "stores", "loads_and_stores"};

/* Each mix is what its kernel gets through in one second. */
typedef struct {
    int count;
    Mix at[MOST_KERNELS];
} Rates;

static double port_bytes(const Mix *mix, Port port)
{
    double loads = mix->bytes[ACCESS_READ] + mix->bytes[ACCESS_UPDATED], all = mix_bytes(mix, COUNTING_NAMED);
    return port == PORT_LOADS ? loads : port == PORT_STORES ? all - loads : all;
}

double line_costs_seconds(const LineCosts *costs, const Mix *mix, double terms[ACCESS_KINDS])
{
    double seconds = 0;
    for (int kind = 0; kind < (costs->has_ports ? (int)PORT_KINDS : (int)ACCESS_KINDS); kind++) {
        double term =
            costs->costs[kind] * (costs->has_ports ? port_bytes(mix, (Port)kind) : mix->bytes[kind]);
        seconds = costs->has_ports ? fmax(seconds, term) : seconds + term;
        if (terms)
            terms[kind] = term;
    }
    return seconds;
}

static void fit_ports(const Rates *rates, LineCosts *costs)
{
    for (int port = 0; port < PORT_KINDS; port++) {
        double highest = 0;
        for (int i = 0; i < rates->count; i++)
            highest = fmax(highest, port_bytes(&rates->at[i], (Port)port));
        costs->costs[port] = 1 / highest;
    }
}

/* The least-squares cost of one kind of access with the others held, or NAN where no kernel has it. */
static double best_cost(const Rates *rates, const LineCosts *costs, Access access)
{
    double along = 0, square = 0;
    for (const Mix *rate = rates->at; rate < rates->at + rates->count; rate++) {
        double own = rate->bytes[access];
        along += own * (1 - line_costs_seconds(costs, rate, NULL) + own * costs->costs[access]);
        square += own * own;
    }
    return square > 0 ? fmax(0, along / square) : NAN;
}

/* Every kernel's time is 1, so the squares are of relative errors. */
static void fit_lines(const Rates *rates, LineCosts *costs)
{
    for (int round = 0; round < DESCENT_ROUNDS; round++)
        for (int access = 0; access < ACCESS_STREAMED; access++)
            costs->costs[access] = fmax(0, best_cost(rates, costs, (Access)access));
    /* With write-allocate, a line that is only written moves as one that is updated does. */
    if (isnan(best_cost(rates, costs, ACCESS_WRITTEN)))
        costs->costs[ACCESS_WRITTEN] = costs->costs[ACCESS_UPDATED];
}

static LineCosts fitted(const Rates *rates, bool has_ports)
{
    LineCosts costs = {.has_ports = has_ports};
    (has_ports ? fit_ports : fit_lines)(rates, &costs);
    return costs;
}

static double left_out_error(const Rates *rates, bool has_ports)
{
    g_autoptr(GArray) misses = numbers_new();
    for (int i = 0; rates->count >= LEAST_KERNELS_FOR_ERROR && i < rates->count; i++) {
        Rates others = *rates;
        others.at[i] = others.at[--others.count];
        LineCosts costs = fitted(&others, has_ports);
        numbers_add(misses, fabs(1 / line_costs_seconds(&costs, &rates->at[i], NULL) - 1));
    }
    return numbers_median(misses);
}

bool line_costs_fit(const Machine *machine, const char *level, const char *qualifiers, LineCosts *costs)
{
    Rates ordinary = {0}, streaming = {0};
    const Figure *weakest = NULL;
    bool reads = false, updates = false;
    for (const KernelMix *kernel = kernel_mixes; kernel->name; kernel++) {
        const Figure *figure =
            machine_figure(machine, key_of("cpu.%s.%s.bandwidth%s", level, kernel->name, qualifiers));
        if (!figure || !(figure->value > 0 && isfinite(figure->value)))
            continue;
        const Mix *arrays = &kernel->arrays;
        Rates *rates = arrays->bytes[ACCESS_STREAMED] > 0 ? &streaming : &ordinary;
        rates->at[rates->count++] = mix_scaled(arrays, figure->value, COUNTING_NAMED);
        reads |= arrays->bytes[ACCESS_READ] == mix_bytes(arrays, COUNTING_NAMED);
        updates |= arrays->bytes[ACCESS_UPDATED] > 0;
        weakest = !weakest || figure->verdict > weakest->verdict ? figure : weakest;
    }
    if (!weakest || !reads || !updates)
        return false;
    *costs = fitted(&ordinary, g_str_equal(level, "l1"));
    costs->threads = MAX(weakest->threads, 1);
    costs->weakest = weakest;
    costs->error = left_out_error(&ordinary, costs->has_ports);
    if (!costs->has_ports)
        costs->costs[ACCESS_STREAMED] = streaming.count > 0 ? best_cost(&streaming, costs, ACCESS_STREAMED)
                                                            : costs->costs[ACCESS_WRITTEN];
    return true;
}

double overlap_seconds(double exponent, double compute, double transfer)
{
    double longer = fmax(compute, transfer);
    return longer > 0 ? longer * pow(1 + pow(fmin(compute, transfer) / longer, exponent), 1 / exponent) : 0;
}

/* The rate of the faster of the two forms of the polynomial in L1, at that intensity; NAN if neither ran. */
static double rate_in_core(const Machine *machine, double intensity)
{
    static const char *const keys[] = {"cpu.intensity.l1", "cpu.plain_intensity.l1"};
    double rate = NAN;
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        const Curve *sweep = machine_curve(machine, key_of("%s", keys[k]));
        for (guint i = 0; sweep && i < sweep->points->len; i++)
            if (curve_point(sweep, i).x == intensity)
                rate = fmax(rate, curve_point(sweep, i).y);
    }
    return rate;
}

/* The sweep's own ends give its rates, so that the exponent does not follow the host's mood in other tests.
 * Beyond L1, what the same loop takes in L1 stands for the arithmetic: the kernel's own stalls are no fault
 * of the level. */
double overlap_fit(const Machine *machine, const char *level)
{
    static const double exponents[] = {INFINITY, 10, 6, 4, 3, 2.5, 2, 1.7, 1.4, 1.2, 1};
    const Curve *sweep = machine_curve(machine, key_of("cpu.intensity.%s", level)),
                *core = machine_curve(machine, key_of("cpu.intensity.l1"));
    if (!sweep || !core || sweep->points->len < LEAST_SWEEP_POINTS || core->points->len != sweep->points->len)
        return INFINITY;
    g_autoptr(GArray) bandwidths = numbers_new();
    double peak = 0, own_peak = 0, best = INFINITY, least_miss = INFINITY;
    for (guint i = 0; i < sweep->points->len; i++) {
        peak = fmax(peak, curve_point(core, i).y);
        own_peak = fmax(own_peak, curve_point(sweep, i).y);
        if (i < BANDWIDTH_POINTS)
            numbers_add(bandwidths, curve_point(sweep, i).y / curve_point(sweep, i).x);
    }
    /* Only main memory is still the limit at each of the first points. */
    double bandwidth = numbers_quantile(bandwidths, g_str_equal(level, "dram") ? 0.5 : 1);
    for (size_t k = 0; k < G_N_ELEMENTS(exponents); k++) {
        double miss = 0;
        for (guint i = 0; i < sweep->points->len; i++) {
            Point point = curve_point(sweep, i);
            double measured = sweep == core ? rate_in_core(machine, point.x) : point.y,
                   arithmetic = sweep == core ? peak : curve_point(core, i).y * own_peak / peak;
            miss +=
                fabs(log(measured * overlap_seconds(exponents[k], 1 / arithmetic, 1 / point.x / bandwidth)));
        }
        if (miss < least_miss) {
            least_miss = miss;
            best = exponents[k];
        }
    }
    return best;
}
