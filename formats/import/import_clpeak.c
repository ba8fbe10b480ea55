/* Reads clpeak's text output: for each device, the best vector width of each test. */
#include <math.h>
#include <string.h>

#include "formats/import/results.h"
#include "formats/text/job_log.h"

/* A test's row counts under the last title. The unit stands in the title, or in later releases in the row. */
static const struct {
    const char *title, *row, *key;
    Unit unit;
    const char *kernel;
} tests[] = {
    {"^global memory bandwidth", "^float\\d* ", "dram.bandwidth", UNIT_BYTES_PER_SECOND, "clpeak, loads"},
    {"^double-precision compute", "^double\\d* ", "fp64.peak", UNIT_FLOPS_PER_SECOND, "clpeak"},
    {"^single-precision compute", "^float\\d* ", "fp32.peak", UNIT_FLOPS_PER_SECOND, "clpeak"},
    {"^half-precision compute", "^half\\d* ", "fp16.peak", UNIT_FLOPS_PER_SECOND, "clpeak"},
    {"^transfer bandwidth", "^enqueuewritebuffer :", "h2d.pageable.bandwidth", UNIT_BYTES_PER_SECOND,
     "clpeak"},
    {"^transfer bandwidth", "^enqueuereadbuffer :", "d2h.pageable.bandwidth", UNIT_BYTES_PER_SECOND,
     "clpeak"},
    {"^kernel launch latency", "^(kernel launch latency|dispatch) :", "launch.start", UNIT_SECONDS, "clpeak"},
    {"^kernel launch latency", "^roundtrip :", "launch.latency", UNIT_SECONDS, "clpeak"},
};
enum { TESTS = G_N_ELEMENTS(tests), ROOF_TESTS = 4 };

typedef struct {
    Text model;
    guint line; /* 0 before the first device */
    bool is_titled[TESTS];
    Text title_unit; /* its prefix; empty without one */
    double best[TESTS], units, clock;
} Device;

typedef struct {
    Import *import;
    JobLog *log;
    Device device;
    GPtrArray *models; /* of this platform's devices so far; another platform may list the same ones */
    guint models_writer;
} Reader;

static bool add_figures(Import *import, const Device *device, const char *name, GError **error)
{
    bool is_cpu = g_str_equal(name, "cpu");
    for (int i = 0; i < (is_cpu ? ROOF_TESTS : TESTS); i++) {
        Figure figure = {.value = device->best[i],
                         .unit = tests[i].unit,
                         .counting = i == 0 ? COUNTING_NAMED : COUNTING_NONE,
                         .kernel = tests[i].kernel};
        if (is_cpu)
            figure_downgrade(&figure, VERDICT_NOISY,
                             "OpenCL kernels often stay far below a processor's roofs");
        if (figure.value > 0 && !import_result(import, key_of("%s.%s", name, tests[i].key), figure, error))
            return false;
    }
    if (!is_cpu && import_count(device->units))
        facts_set_number(import->machine->hardware, key_of("%s.multiprocessors", name).text, device->units);
    if (!is_cpu && import_count(device->clock))
        facts_set_number(import->machine->hardware, key_of("%s.nominal_clock", name).text,
                         device->clock * 1e6);
    return true;
}

static bool end_device(Reader *reader, GError **error)
{
    Device device = reader->device;
    reader->device = (Device){.line = 0};
    if (!device.line)
        return true;
    guint ordinal = 0;
    for (guint i = 0; i < reader->models->len; i++)
        ordinal += g_str_equal(reader->models->pdata[i], device.model.text);
    g_ptr_array_add(reader->models, g_strdup(device.model.text));
    Import *import = reader->import;
    bool is_cpu = import_is_processor(device.model.text), has_result = false;
    for (int i = 0; i < TESTS; i++)
        has_result = has_result || device.best[i] > 0;
    if (!has_result) {
        import_pass_over(import, device.line, "clpeak has no result for \"%.80s\"", device.model.text);
        return import_count_row(import, error);
    }
    /* --device renumbers the GPUs of a file that also lists the processor. */
    const char *name = is_cpu && import->device && !g_str_equal(import->device, "cpu")
                           ? "cpu"
                           : import_device(import, device.model.text, ordinal, error);
    return name && add_figures(import, &device, name, error);
}

static double factor_of(char prefix, Unit unit)
{
    static const char prefixes[] = "numkgtp";
    static const double times[] = {1e-9, 1e-6, 1e-3, 0, 0, 0, 0}, rates[] = {0, 0, 1e6, 1e3, 1e9, 1e12, 1e15};
    const char *at = prefix ? strchr(prefixes, g_ascii_tolower(prefix)) : NULL;
    return at ? (unit == UNIT_SECONDS ? times : rates)[at - prefixes] : 0;
}

static bool read_row(Reader *reader, int test, GError **error)
{
    JobLog *log = reader->log;
    Device *device = &reader->device;
    int colon = job_log_column(log, ":");
    /* A test that the device or its timer could not serve reads inf, 0.00 or "[unsupported]". */
    if (colon < 0 || !words_looks_numeric(&log->words, (guint)colon + 1)) {
        if (!strchr(log->words.line, '['))
            import_skip_row(reader->import, log->words.line_number);
        return true;
    }
    double value = 0;
    if (!words_number(&log->words, (guint)colon + 1, "the result", 0, &value, error) ||
        !import_count_row(reader->import, error))
        return false;
    const char *own = words_at(&log->words, (guint)colon + 2);
    double factor = factor_of(*(own[0] ? own : device->title_unit.text), tests[test].unit);
    if (factor == 0)
        return words_fail(&log->words, error, "this result has no unit that clpeak uses");
    device->best[test] = fmax(device->best[test], value * factor);
    return true;
}

/* Any other title ends a test too: local memory's rows look like global memory's. */
static void read_title(JobLog *log, Device *device)
{
    if (!job_log_matches(log, "^[a-z][^:]*\\b(bandwidth|compute|latency|throughput|cores|peak)\\b[^:]*$|"
                              "^[^:]*\\(\\w+(/s)?\\)$|^kernel launch latency"))
        return;
    for (int i = 0; i < TESTS; i++)
        device->is_titled[i] = job_log_matches(log, tests[i].title);
    device->title_unit =
        job_log_matches(log, "\\(([gt]|u(?=s))(flops|bps|b/s|s)\\)") ? job_log_group(log, 1) : (Text){""};
}

static bool read_line(Reader *reader, GError **error)
{
    JobLog *log = reader->log;
    Device *device = &reader->device;
    if (job_log_matches(log, "^(platform|backend): ")) {
        bool is_ended = end_device(reader, error);
        if (reader->models_writer == log->writer)
            g_ptr_array_set_size(reader->models, 0);
        reader->models_writer = log->writer;
        return is_ended;
    }
    if (job_log_matches(log, "^device(?: \\d+)?: (.+)")) {
        Text model = job_log_group(log, 1);
        bool is_ended = end_device(reader, error);
        *device = (Device){.model = model, .line = log->words.line_number};
        return is_ended;
    }
    if (job_log_matches(log, "^compute units : (\\d+)"))
        device->units = job_log_number(log, 1);
    if (job_log_matches(log, "^clock frequency : (\\d+) mhz"))
        device->clock = job_log_number(log, 1);
    if (!device->line)
        return true;
    read_title(log, device);
    for (int i = 0; i < TESTS; i++)
        if (device->is_titled[i] && job_log_matches(log, tests[i].row))
            return read_row(reader, i, error);
    return true;
}

bool import_clpeak(Import *import, const char *text, GError **error)
{
    JobLog *log = import_log(import, text);
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {.import = import, .log = log, .models = models};
    while (job_log_next(log))
        if (!read_line(&reader, error) || (job_log_writer_ends(log) && !end_device(&reader, error)))
            return false;
    return true;
}
