/* Reads a Kerncraft machine file: the peak, the caches, and likwid-bench's rates, which are in named bytes.
 */
#include <math.h>
#include <string.h>

#include "base/quantity.h"
#include "formats/import/results.h"
#include "formats/text/yaml_tree.h"

enum { MOST_CACHES = 4 };

/* A kernel is known by its arrays, since Kerncraft's own "triad" is a = b + c * d. An array that is updated
 * in place counts as read, as written and as both. */
static const struct {
    const char *name;
    int reads, writes, updates;
} kernels[] = {{"load", 1, 0, 0},         {"store", 0, 1, 0},  {"copy", 1, 1, 0}, {"triad", 2, 1, 0},
               {"vector_triad", 3, 1, 0}, {"update", 1, 1, 1}, {"axpy", 2, 1, 1}};

typedef struct {
    Import *import;
    json_t *root;
    int cores;          /* the most that were measured */
    double inner_bytes; /* a core's part of the cache inside the current level; 0 when unknown */
} Reader;

/* Only the blocks that are read, each on its own lines. That leaves out a log around the file. */
static char *wanted_blocks(const char *text)
{
    g_autoptr(GRegex) wanted =
        g_regex_new("^(model name|clock|sockets|(cores|NUMA domains) per socket|cores per NUMA domain|"
                    "threads per core|FLOPs per cycle|memory hierarchy|benchmarks):",
                    G_REGEX_RAW, 0, NULL);
    GString *blocks = g_string_new(NULL);
    bool is_inside = false;
    for (size_t length = 0; *text; text += length) {
        length = text_line_length(text);
        if (!strchr(" #\r\n", *text) && !g_str_has_prefix(text, "- "))
            is_inside = g_regex_match_full(wanted, text, (gssize)length, 0, 0, NULL, NULL);
        g_string_append_len(blocks, is_inside ? text : "\n", is_inside ? (gssize)length : 1);
    }
    return g_string_free(blocks, FALSE);
}

/* NAN for what is missing, and for the words that Kerncraft's generator leaves for the user to replace. */
static double quantity_of(const json_t *value, Unit unit)
{
    double number = NAN;
    return json_is_string(value) && quantity_parse(json_string_value(value), unit, &number, NULL) &&
                   number < 1e18
               ? number
               : NAN;
}

static double member(const json_t *object, const char *name, Unit unit)
{
    return quantity_of(json_object_get(object, name), unit);
}

static void set_count(Reader *reader, Key key, double number)
{
    if (number >= 1 && number < 1e15 && number == floor(number))
        facts_set_number(reader->import->machine->hardware, key.text, number);
}

/* Returns a core's part of it. "size per group" has meant both 1000 and 1024 by "kB", so it is not used. */
static double read_cache(Reader *reader, const json_t *level, const char *word)
{
    const json_t *cache = json_object_get(level, "cache per group");
    double ways = member(cache, "ways", UNIT_COUNT), line = member(cache, "cl_size", UNIT_BYTES),
           size = member(cache, "sets", UNIT_COUNT) * ways * line,
           cores = member(level, "cores per group", UNIT_COUNT);
    set_count(reader, key_of("cpu.%s.size", word), size);
    set_count(reader, key_of("cpu.%s.ways", word), ways);
    set_count(reader, key_of("cpu.%s.line", word), line);
    set_count(reader, key_of("cpu.%s.cores", word), cores);
    return size / cores > 0 ? size / cores : 0;
}

static int kernel_of(const Reader *reader, const char *name)
{
    const json_t *kernel =
        json_object_get(json_object_get(json_object_get(reader->root, "benchmarks"), "kernels"), name);
    double reads = member(json_object_get(kernel, "read streams"), "streams", UNIT_COUNT),
           writes = member(json_object_get(kernel, "write streams"), "streams", UNIT_COUNT),
           updates = member(json_object_get(kernel, "read+write streams"), "streams", UNIT_COUNT);
    for (int i = 0; !strstr(name, "_mem") && i < (int)G_N_ELEMENTS(kernels); i++)
        if (reads == kernels[i].reads && writes == kernels[i].writes && updates == kernels[i].updates)
            return i;
    return -1;
}

/* Each kernel's rate on the core count at `position`, and the highest as the roof. */
static bool read_column(Reader *reader, json_t *run, const char *word, size_t position, GError **error)
{
    Import *import = reader->import;
    int cores =
        import_count(quantity_of(json_array_get(json_object_get(run, "cores"), position), UNIT_COUNT));
    Figure common = {.unit = UNIT_BYTES_PER_SECOND, .counting = COUNTING_NAMED, .threads = cores};
    if (quantity_of(json_array_get(json_object_get(run, "size per core"), position), UNIT_BYTES) <=
        reader->inner_bytes)
        figure_downgrade(&common, VERDICT_UNRESOLVED,
                         "the benchmark's arrays fit in the cache inside this level");
    Figure roof = common;
    const char *name = NULL;
    json_t *rates = NULL;
    json_object_foreach(json_object_get(run, "results"), name, rates)
    {
        int kernel = kernel_of(reader, name);
        Figure figure = common;
        figure.value = quantity_of(json_array_get(rates, position), UNIT_BYTES_PER_SECOND);
        if (kernel < 0 || !cores)
            continue;
        if (json_array_size(rates) != json_array_size(json_object_get(run, "cores")) ||
            !(figure.value >= 1e6))
            return error_set(error, STATUS_BAD_INPUT,
                             "the results of %.40s in %s need a rate such as 12.5 GB/s for each core count",
                             name, word);
        if (figure.value > roof.value) {
            roof.value = figure.value;
            roof.kernel = kernels[kernel].name;
        }
        figure.kernel = "Kerncraft";
        if (!import_count_row(import, error) ||
            !import_result(import, key_of("cpu.%s.%s.bandwidth", word, kernels[kernel].name), figure, error))
            return false;
    }
    reader->cores = MAX(reader->cores, cores);
    return roof.value == 0 || import_result(import, key_of("cpu.%s.bandwidth", word), roof, error);
}

/* With one thread a core. Memory is shared, so there every count tells something; a cache needs its two ends.
 */
static bool read_rates(Reader *reader, const char *level, const char *word, GError **error)
{
    json_t *measurements = json_object_get(json_object_get(reader->root, "benchmarks"), "measurements");
    json_t *run = json_object_get(json_object_get(measurements, level), "1");
    size_t count = json_array_size(json_object_get(run, "cores"));
    if (count > MOST_IMPORT_ROWS || json_object_size(json_object_get(run, "results")) > MOST_IMPORT_ROOFS)
        return error_set(error, STATUS_BAD_INPUT, "too many rows: the limit is %d in one import",
                         MOST_IMPORT_ROWS);
    if (count == 0)
        import_pass_over(reader->import, 0, "level %.40s has no measurements with one thread a core", level);
    for (size_t i = count; i-- > 0;)
        if ((i == 0 || i == count - 1 || g_str_equal(word, "dram")) &&
            !read_column(reader, run, word, i, error))
            return false;
    return true;
}

static bool read_levels(Reader *reader, GError **error)
{
    const json_t *levels = json_object_get(reader->root, "memory hierarchy");
    size_t count = json_array_size(levels);
    if (count == 0 || count > MOST_CACHES + 1)
        return error_set(error, STATUS_BAD_INPUT,
                         "\"memory hierarchy\" must list up to %d caches and the memory", MOST_CACHES);
    for (size_t i = 0; i < count; i++) {
        const json_t *level = json_array_get(levels, i);
        const char *name = json_string_value(json_object_get(level, "level"));
        if (!name)
            return error_set(error, STATUS_BAD_INPUT, "entry %zu of \"memory hierarchy\" has no level",
                             i + 1);
        bool is_cache = g_ascii_toupper(name[0]) == 'L' || i + 1 < count;
        Text word = is_cache ? text_of("l%zu", i + 1) : text_of("dram");
        if (!read_rates(reader, name, word.text, error))
            return false;
        reader->inner_bytes = is_cache ? read_cache(reader, level, word.text) : 0;
    }
    return true;
}

static bool add_peak(Reader *reader, const char *name, const char *precision, GError **error)
{
    double per_cycle =
        member(json_object_get(json_object_get(reader->root, "FLOPs per cycle"), name), "total", UNIT_COUNT);
    Figure peak = {.value = per_cycle * member(reader->root, "clock", UNIT_HERTZ) * reader->cores,
                   .unit = UNIT_FLOPS_PER_SECOND,
                   .threads = reader->cores,
                   .per_cycle = per_cycle,
                   .reason = "the file's clock times its flops per cycle, on the cores that it measured"};
    if (peak.value >= 1e6)
        return import_result(reader->import, key_of("cpu.%s.peak", precision), peak, error);
    import_pass_over(
        reader->import, 0,
        "the %s peak needs a clock such as 2.4 GHz, the cores, and a total in \"FLOPs per cycle\"", name);
    return true;
}

static void read_processor(Reader *reader)
{
    const json_t *root = reader->root;
    Machine *machine = reader->import->machine;
    const char *model = json_string_value(json_object_get(root, "model name"));
    double sockets = member(root, "sockets", UNIT_COUNT),
           cores = sockets * member(root, "cores per socket", UNIT_COUNT);
    if (model) {
        g_autofree char *plain = text_printable(model);
        facts_set_text(machine->hardware, "cpu.model", plain);
    }
    cores = isnan(cores) ? reader->cores : cores;
    set_count(reader, key_of("cpu.packages"), sockets);
    set_count(reader, key_of("cpu.numa_nodes"),
              ceil(cores / member(root, "cores per NUMA domain", UNIT_COUNT)));
    set_count(reader, key_of("cpu.cores"), cores);
    set_count(reader, key_of("cpu.hardware_threads"), cores * member(root, "threads per core", UNIT_COUNT));
    set_count(reader, key_of("cpu.threads"), reader->cores);
    if (cores > reader->cores)
        machine_note(machine,
                     "%s measures %d of the node's %.0f cores, and the peaks and bandwidths are for those.",
                     reader->import->file, reader->cores, cores);
}

bool import_kerncraft(Import *import, const char *text, GError **error)
{
    g_autofree char *blocks = wanted_blocks(text);
    g_autoptr(json_t) root = yaml_tree_parse(blocks, error);
    Reader reader = {.import = import, .root = root};
    if (!root || !read_levels(&reader, error))
        return false;
    if (reader.cores == 0)
        reader.cores = import_count(member(root, "cores per socket", UNIT_COUNT));
    if (!add_peak(&reader, "DP", "fp64", error) || !add_peak(&reader, "SP", "fp32", error))
        return false;
    if (!import->has_result)
        return error_set(error, STATUS_BAD_INPUT,
                         "this Kerncraft machine file has neither a peak nor a measured bandwidth");
    read_processor(&reader);
    Figure clock = {.value = member(root, "clock", UNIT_HERTZ), .unit = UNIT_HERTZ};
    return !(clock.value >= 1e6) || import_result(import, key_of("cpu.clock"), clock, error);
}
