/* Writes a Kerncraft machine file, with what its Roofline model reads. */
#include <math.h>

#include "formats/export/export.h"
#include "model/parameter.h"

enum { MOST_CACHES = 4 };

/* An array that is updated in place counts as read, as written and as both. Kerncraft needs the first row. */
static const struct {
    const char *name;
    int reads, writes, updates;
} kernels[] = {{"load", 1, 0, 0}, {"copy", 1, 1, 0}, {"triad", 2, 1, 0}, {"update", 1, 1, 1}};

typedef struct {
    Export *job;
    int caches, cores;
    bool has_one_core; /* results for one core stand before those for all */
    bool has_kernel[G_N_ELEMENTS(kernels)];
} Description;

/* Levels count from 0, and the one after the caches is memory. */
static Text level_name(const Description *description, int level)
{
    return level < description->caches ? text_of("L%d", level + 1) : text_of("MEM");
}

static Key result_key(const Description *description, int level, size_t kernel, bool one_core)
{
    Text word = level < description->caches ? text_of("l%d", level + 1) : text_of("dram");
    return key_of("cpu.%s.%s.bandwidth%s", word.text, kernels[kernel].name, one_core ? "@threads=1" : "");
}

static bool is_complete(const Description *description, size_t kernel, bool one_core)
{
    for (int level = 0; level <= description->caches; level++)
        if (isnan(machine_value(description->job->machine, result_key(description, level, kernel, one_core))))
            return false;
    return true;
}

/* Kerncraft wants each kernel that is declared at every level and core count. */
static void choose_results(Description *description)
{
    const Facts *hardware = description->job->machine->hardware;
    description->caches = 1;
    while (description->caches < MOST_CACHES &&
           facts_number(hardware, key_of("cpu.l%d.size", description->caches + 1).text) > 0)
        description->caches++;
    description->has_one_core = description->cores > 1 && is_complete(description, 0, true);
    for (size_t k = 0; k < G_N_ELEMENTS(kernels); k++)
        description->has_kernel[k] =
            k == 0 || (is_complete(description, k, false) &&
                       (!description->has_one_core || is_complete(description, k, true)));
}

static bool print_cache(const Description *description, int level, GError **error)
{
    enum { SIZE, WAYS, LINE, CORES, FACT_COUNT };
    static const char *const names[FACT_COUNT] = {"size", "ways", "line", "cores"};
    Export *job = description->job;
    double facts[FACT_COUNT];
    for (int i = 0; i < FACT_COUNT; i++) {
        facts[i] = parameter_require_fact(job->machine, key_of("cpu.l%d.%s", level + 1, names[i]), error);
        if (isnan(facts[i]))
            return false;
    }
    double sets = floor(facts[SIZE] / facts[WAYS] / facts[LINE]);
    if (sets < 1)
        return error_set(error, STATUS_BAD_INPUT, "cpu.l%d.size is less than its ways times its line",
                         level + 1);
    export_print(
        job,
        "- level: L%d\n  cores per group: %.0f\n  cache per group: {sets: %.0f, ways: %.0f, cl_size: %.0f",
        level + 1, facts[CORES], sets, facts[WAYS], facts[LINE]);
    if (level + 1 < description->caches)
        export_print(job, ", load_from: L%d, store_to: L%d", level + 2, level + 2);
    export_print(job, "}\n");
    return true;
}

static void print_streams(Export *job, const char *kind, int streams)
{
    export_print(job, "      %s streams: {streams: %d, bytes: %d B}\n", kind, streams,
                 streams * (int)sizeof(double));
}

static void print_kernels(const Description *description)
{
    for (size_t k = 0; k < G_N_ELEMENTS(kernels); k++) {
        if (!description->has_kernel[k])
            continue;
        export_print(description->job, "    %s:\n", kernels[k].name);
        print_streams(description->job, "read", kernels[k].reads);
        print_streams(description->job, "write", kernels[k].writes);
        print_streams(description->job, "read+write", kernels[k].updates);
    }
}

static bool print_results(const Description *description, int level, GError **error)
{
    Export *job = description->job;
    export_print(
        job, "    %s:\n      1:\n        threads per core: 1\n        cores: [%s%d]\n        results:\n",
        level_name(description, level).text, description->has_one_core ? "1, " : "", description->cores);
    for (size_t k = 0; k < G_N_ELEMENTS(kernels); k++) {
        if (!description->has_kernel[k])
            continue;
        export_print(job, "          %s: [", kernels[k].name);
        for (int one_core = description->has_one_core; one_core >= 0; one_core--) {
            const Figure *figure = export_rate(job, result_key(description, level, k, one_core), error);
            if (!figure)
                return false;
            /* Kerncraft reads no exponent, and misreads TB/s. */
            export_print(job, "%.6f GB/s%s", figure->value / 1e9, one_core ? ", " : "]\n");
        }
    }
    return true;
}

static bool print_flops(Export *job, const char *name, const char *precision, double clock, GError **error)
{
    const Figure *peak = export_rate(job, key_of("cpu.%s.peak", precision), error);
    int cores = peak ? export_cores(job, peak, error) : 0;
    if (!cores)
        return false;
    /* The peak is a best sample, which may have seen a higher clock than the typical one. */
    double per_cycle = peak->value / cores / clock;
    if (peak->per_cycle > 0 && machine_figure(job->machine, key_of("cpu.clock"))->source != SOURCE_SET)
        per_cycle = fmin(per_cycle, peak->per_cycle * MAX(peak->threads, cores) / cores);
    export_print(job, "  %s: {total: %.4f}\n", name, per_cycle);
    return true;
}

/* In ASCII, since Python reads the file in the locale's encoding. */
static char *yaml_quoted(const char *text)
{
    GString *quoted = g_string_new("\"");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        if (*at == '"' || *at == '\\')
            g_string_append_c(quoted, '\\');
        if (g_ascii_isprint(*at))
            g_string_append_c(quoted, *at);
        else
            g_string_append_printf(quoted, "\\U%08X", g_utf8_get_char(at));
    }
    return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}

static bool print_processor(Export *job, GError **error)
{
    const Machine *machine = job->machine;
    const Figure *clock = export_rate(job, key_of("cpu.clock"), error);
    double line = clock ? parameter_require_fact(machine, key_of("cpu.l1.line"), error) : NAN;
    double domains = line > 0 ? parameter_require_fact(machine, key_of("cpu.numa_nodes"), error) : NAN;
    if (!clock || isnan(domains))
        return false;
    const char *model = facts_text(machine->hardware, "cpu.model");
    g_autofree char *quoted = yaml_quoted(model ? model : machine->name);
    export_print(
        job,
        "# Written by Rafter. Bandwidths are totals over the cores, in named bytes, with ordinary stores.\n"
        "kerncraft version: 0.8.11\nmodel name: %s\nclock: %.6f GHz\ncacheline size: %.0f B\n"
        "cores per NUMA domain: %.0f\nFLOPs per cycle:\n",
        quoted, clock->value / 1e9, line, ceil(facts_number(machine->hardware, "cpu.cores") / domains));
    return print_flops(job, "DP", "fp64", clock->value, error) &&
           print_flops(job, "SP", "fp32", clock->value, error);
}

bool write_kerncraft(Export *job, GError **error)
{
    const Figure *load = export_rate(job, key_of("cpu.dram.load.bandwidth"), error);
    Description description = {.job = job, .cores = load ? export_cores(job, load, error) : 0};
    if (!description.cores || !print_processor(job, error))
        return false;
    choose_results(&description);
    export_print(job, "memory hierarchy:\n");
    for (int level = 0; level < description.caches; level++)
        if (!print_cache(&description, level, error))
            return false;
    export_print(job, "- level: MEM\nbenchmarks:\n  kernels:\n");
    print_kernels(&description);
    export_print(job, "  measurements:\n");
    for (int level = 0; level <= description.caches; level++)
        if (!print_results(&description, level, error))
            return false;
    return true;
}
