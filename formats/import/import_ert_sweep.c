/* Reads one of ERT's "max" files: bandwidth against working set. */
#include <string.h>

#include "common/records.h"
#include "formats/import/ert_metadata.h"
#include "formats/text/words.h"

/* A row: bytes, passes, then the least, median and highest of time, of GB/s and of GFLOP/s. */
enum { COLUMNS = 11, FIRST_RATE = 5, RATES = 3, LEAST_ROWS = 8 };

static bool read_row(Import *import, const Words *words, const char *precision, GError **error)
{
    double size = 0, rates[RATES] = {0};
    if (words->list->len != COLUMNS)
        return words_fail(words, error, "a row of an ERT sweep has %d numbers, and this one has %u", COLUMNS,
                          words->list->len);
    if (!words_number(words, 0, "the working set", 1, &size, error) || !import_count_row(import, error))
        return false;
    for (guint i = 0; i < RATES; i++)
        if (!words_number(words, FIRST_RATE + i, "the bandwidth", 1e-9, &rates[i], error))
            return false;
    if (rates[0] > rates[1] || rates[1] > rates[2])
        return words_fail(words, error, "columns 6 to 8 are not the least, median and highest GB/s");

    Series *series = series_new();
    g_ptr_array_add(import->series, series);
    series->test = TEST_BANDWIDTH;
    series->precision = precision;
    series->size = size;
    /* ERT's kernel updates one array in place. */
    series->bytes = series->traffic = 2 * size;
    bool is_one_experiment = rates[0] == rates[2];
    for (int i = 0; i < (is_one_experiment ? 1 : RATES); i++) {
        Timing timing = {.seconds = series->bytes / (rates[i] * 1e9)};
        g_array_append_val(series->timings, timing);
    }
    return true;
}

/* Once the sweep has begun, a line of mostly numbers is a row, if a damaged one. */
static bool is_row(const Words *words, bool has_begun)
{
    guint numbers = 0;
    for (guint i = 0; i < words->list->len; i++)
        numbers += words_looks_numeric(words, i) && !strchr(words_at(words, i), ':');
    return words_at(words, 0)[0] != '#' && numbers > COLUMNS / 2 && numbers + 2 >= words->list->len &&
           (has_begun || words->list->len == COLUMNS);
}

static const char *section_named(const char *word)
{
    static const char *const sections[] = {"fp64", "fp32", "fp16"};
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (g_ascii_strcasecmp(word, sections[i]) == 0)
            return sections[i];
    return NULL;
}

/* Each precision and count of flops per element is a kernel of its own. */
static void describe(Import *import, const ErtMetadata *metadata)
{
    for (guint i = import->first_series; i < import->series->len; i++) {
        Series *series = import->series->pdata[i];
        bool is_usual = g_str_equal(series->precision, "fp64");
        series->device = ert_metadata_device(metadata, import);
        series->threads = ert_metadata_threads(metadata);
        series->kernel = machine_text(import->machine, "ert%s%s%s",
                                      metadata->flops ? text_of("%d", metadata->flops).text : "",
                                      is_usual ? "" : "_", is_usual ? "" : series->precision);
    }
    ert_metadata_record(metadata, import);
}

bool import_ert_sweep(Import *import, const char *text, GError **error)
{
    g_auto(Words) words = words_begin(text);
    ErtMetadata metadata = {.flops = 0};
    const char *precision = "fp64";
    bool in_metadata = false;
    while (words_next_line(&words)) {
        const char *first = words_at(&words, 0);
        bool has_begun = import->series->len > import->first_series;
        if (section_named(first)) {
            precision = section_named(first);
            in_metadata = false;
        } else if (in_metadata || g_ascii_strcasecmp(first, "META_DATA") == 0) {
            ert_metadata_add(&metadata, words.line);
            in_metadata = true;
        } else if (is_row(&words, has_begun) && !read_row(import, &words, precision, error)) {
            return false;
        }
    }
    if (import->series->len == import->first_series)
        return error_set(error, STATUS_BAD_INPUT,
                         "this has ERT's META_DATA, but neither a summary nor a max sweep's rows of %d "
                         "numbers; import ERT's max, sum or roofline.json",
                         COLUMNS);
    if (import->series->len - import->first_series < LEAST_ROWS)
        return error_set(error, STATUS_BAD_INPUT, "the sweep has %u rows, and a fit needs at least %d",
                         import->series->len - import->first_series, LEAST_ROWS);
    if (!in_metadata)
        machine_note(import->machine, "A sweep has no META_DATA at its end, so it may have been cut short.");
    describe(import, &metadata);
    return true;
}
