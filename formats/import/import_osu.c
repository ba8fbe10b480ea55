/* Reads the output of the OSU micro-benchmarks osu_latency and osu_bw. */
#include <math.h>
#include <string.h>

#include "common/records.h"
#include "formats/import/import.h"
#include "formats/text/words.h"

enum { LEAST_SIZES = 4 };

typedef enum { OSU_NONE, OSU_LATENCY, OSU_BANDWIDTH } OsuTest;

typedef struct {
    Import *import;
    OsuTest test;      /* of the rows that follow */
    guint size_column; /* 0 or 1; the value is in the other */
    Curve *latency, *bandwidth;
} Reader;

static bool read_title(Reader *reader, const Words *words, const char *title, GError **error)
{
    if (g_str_has_prefix(title, "osu mpi latency test"))
        reader->test = OSU_LATENCY;
    else if (g_str_has_prefix(title, "osu mpi bandwidth test"))
        reader->test = OSU_BANDWIDTH;
    else
        return words_fail(words, error,
                          "only osu_latency and osu_bw on host memory can be imported, not \"%.60s\"",
                          words->line);
    return true;
}

static bool read_headings(Reader *reader, const Words *words, const char *line, GError **error)
{
    const char *latency = strstr(line, "latency"), *value = latency ? latency : strstr(line, "bandwidth");
    const char *unit = strchr(value, '('), *wanted = latency ? "(us)" : "(mb/s)";
    if (unit && !g_str_has_prefix(unit, wanted))
        return words_fail(words, error, "the unit must be OSU's own, %s", latency ? "us" : "MB/s");
    reader->test = latency ? OSU_LATENCY : OSU_BANDWIDTH;
    reader->size_column = strstr(line, "size") > value;
    return true;
}

static bool read_row(Reader *reader, const Words *words, GError **error)
{
    bool is_latency = reader->test == OSU_LATENCY;
    double size = 0, value = 0;
    if (!words_number(words, reader->size_column, "the size", 0, &size, error) ||
        !words_number(words, 1 - reader->size_column, is_latency ? "the latency" : "the bandwidth", 1e-6,
                      &value, error) ||
        !import_count_row(reader->import, error))
        return false;
    if (size != floor(size))
        return words_fail(words, error, "the size %g is not a whole number of bytes", size);
    curve_add(is_latency ? reader->latency : reader->bandwidth, size, value * (is_latency ? 1e-6 : 1e6));
    return true;
}

/* Whatever else a job printed is passed over. */
static bool read_line(Reader *reader, const Words *words, GError **error)
{
    g_autofree char *line = g_ascii_strdown(words->line, -1);
    const char *start = line + strspn(line, " \t\"#;,");
    if (g_str_has_prefix(start, "osu mpi"))
        return read_title(reader, words, start, error);
    if (strstr(line, "size") && (strstr(line, "latency") || strstr(line, "bandwidth")) &&
        (g_str_has_prefix(start, "size") || g_str_has_prefix(start, "latency") ||
         g_str_has_prefix(start, "bandwidth")))
        return read_headings(reader, words, line, error);
    bool is_row = words_looks_numeric(words, 0) ||
                  (words->list->len == 2 && words_at(words, 0)[0] != '#' && words_looks_numeric(words, 1));
    return reader->test == OSU_NONE || !is_row || read_row(reader, words, error);
}

/* Rows of one size, from repeated runs, are that size's samples. */
static bool add_latency(Import *import, const Curve *curve, GError **error)
{
    g_autoptr(GPtrArray) earlier =
        series_select(import->series, (Series){.test = TEST_PINGPONG, .group = import->scope});
    if (earlier->len > 0)
        return error_set(
            error, STATUS_BAD_INPUT,
            "an earlier file already gave the %s-node latency; give one --scope for each OSU file",
            import->scope);
    Series *series = NULL;
    for (guint i = 0; i < curve->points->len; i++) {
        Point point = curve_point(curve, i);
        if (!series || series->size != point.x) {
            series = series_new();
            g_ptr_array_add(import->series, series);
            series->suite = MESSAGE_SUITE;
            series->test = TEST_PINGPONG;
            series->device = DEVICE_MPI;
            series->group = machine_text(import->machine, "%s", import->scope);
            series->ranks = 2;
            series->size = series->bytes = point.x;
        }
        Timing timing = {.seconds = point.y};
        g_array_append_val(series->timings, timing);
    }
    return import->series->len - import->first_series >= LEAST_SIZES ||
           error_set(error, STATUS_BAD_INPUT, "the curve has %u sizes, and a fit needs at least %d",
                     import->series->len - import->first_series, LEAST_SIZES);
}

static bool add_bandwidth(Import *import, const Curve *curve, GError **error)
{
    Figure figure = {.unit = UNIT_BYTES_PER_SECOND,
                     .source = SOURCE_IMPORTED,
                     .reason = "osu_bw's highest rate, with many messages in flight"};
    for (guint i = 0; i < curve->points->len; i++)
        figure.value = fmax(figure.value, curve_point(curve, i).y);
    Key key = key_of("mpi.%s.windowed.bandwidth", import->scope);
    machine_note(
        import->machine,
        "osu_bw peaks at %s (%s). It keeps many messages in flight, so message times are not fitted from it.",
        quantity_text(figure.value, figure.unit).text, key.text);
    return import_add_figure(import, key, figure, error) != NULL;
}

bool import_osu(Import *import, const char *text, GError **error)
{
    g_auto(Words) words = words_begin(text);
    g_autoptr(Curve) latency = curve_new(UNIT_BYTES, UNIT_SECONDS);
    g_autoptr(Curve) bandwidth = curve_new(UNIT_BYTES, UNIT_BYTES_PER_SECOND);
    Reader reader = {.import = import, .latency = latency, .bandwidth = bandwidth};
    while (words_next_line(&words))
        if (!read_line(&reader, &words, error))
            return false;
    if (latency->points->len + bandwidth->points->len == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "no rows follow OSU's header; the benchmark may have failed");
    if (!import->scope)
        return error_set(
            error, STATUS_BAD_INPUT,
            "OSU output does not say whether the ranks shared a node: give --scope intra or --scope inter");
    import->osu_files++;
    return (latency->points->len == 0 || add_latency(import, latency, error)) &&
           (bandwidth->points->len == 0 || add_bandwidth(import, bandwidth, error));
}
