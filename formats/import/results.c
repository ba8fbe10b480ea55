/* Keeps the best of repeated runs, and gives the bare key to the most threads or ranks. */
#include "formats/import/results.h"

#include <math.h>
#include <string.h>

enum { MOST_DEVICES = 256, MOST_COUNT = 9999999 };

typedef struct {
    Key key;
    Figure figure; /* of a curve, only the ranks */
    Curve *times;  /* NULL for a figure */
    double worst;
    guint file;
} Result;

void import_result_free(void *data)
{
    Result *result = data;
    g_clear_pointer(&result->times, curve_free);
    g_free(result);
}

static int count_of(const Result *result)
{
    return result->figure.ranks ? result->figure.ranks : result->figure.threads;
}

static Key qualified(const Result *result)
{
    return count_of(result) ? key_of("%s@%s=%d", result->key.text, result->figure.ranks ? "ranks" : "threads",
                                     count_of(result))
                            : result->key;
}

static bool refuse_second(Key key, GError **error)
{
    return error_set(error, STATUS_BAD_INPUT,
                     "an earlier file already gave %s; import each machine into a file of its own", key.text);
}

/* The stored result with the key and the count of `wanted`, which is stored if there is none. */
static Result *find_or_add(Import *import, Result wanted, GError **error)
{
    Result *result = g_hash_table_lookup(import->result_index, qualified(&wanted).text);
    if ((result && result->file != import->files) || machine_figure(import->machine, wanted.key)) {
        refuse_second(qualified(&wanted), error);
        return NULL;
    }
    import->has_result = true;
    if (result) {
        machine_note(import->machine, "%s holds repeated runs. Each figure is the best of them.",
                     import->file);
        return result;
    }
    result = g_new(Result, 1);
    *result = wanted;
    result->file = import->files;
    g_ptr_array_add(import->results, result);
    g_hash_table_insert(import->result_index, g_strdup(qualified(result).text), result);
    return result;
}

/* A run in doubt, such as one whose arrays fit in a cache, never displaces a sound one. */
bool import_result(Import *import, Key key, Figure figure, GError **error)
{
    figure.source = SOURCE_IMPORTED;
    Result *result =
        find_or_add(import, (Result){.key = key, .figure = figure, .worst = figure.value}, error);
    if (!result || figure.verdict > result->figure.verdict)
        return result != NULL;
    bool is_time = figure.unit == UNIT_SECONDS, is_sounder = figure.verdict < result->figure.verdict;
    if (is_sounder || (is_time ? figure.value > result->worst : figure.value < result->worst))
        result->worst = figure.value;
    if (is_sounder || (is_time ? figure.value < result->figure.value : figure.value > result->figure.value))
        result->figure = figure;
    return true;
}

static void keep_least(Curve *times, Point point)
{
    for (guint i = 0; i < times->points->len; i++) {
        Point *own = &g_array_index(times->points, Point, i);
        if (own->x == point.x) {
            own->y = fmin(own->y, point.y);
            return;
        }
    }
    curve_add(times, point.x, point.y);
}

bool import_times(Import *import, Key key, int ranks, const Curve *times, GError **error)
{
    Result *result = find_or_add(import, (Result){.key = key, .figure = {.ranks = ranks}}, error);
    if (!result)
        return false;
    result->times = result->times ? result->times : curve_new(UNIT_BYTES, UNIT_SECONDS);
    for (guint i = 0; i < times->points->len; i++)
        keep_least(result->times, curve_point(times, i));
    return true;
}

static bool store(Machine *machine, const Result *result, Key key, GError **error)
{
    if (result->times) {
        const GArray *points = result->times->points;
        g_array_append_vals(machine_add_curve(machine, key, UNIT_BYTES, UNIT_SECONDS)->points, points->data,
                            points->len);
        return true;
    }
    if (machine_figure(machine, key))
        return refuse_second(key, error);
    Figure *figure = machine_add(machine, key, result->figure);
    if (fabs(result->worst - figure->value) > STABLE_RANGE * figure->value) {
        figure_downgrade(figure, VERDICT_NOISY, "the file's runs differ by more than 10%");
        figure_widen(figure, result->worst, figure->reason);
    }
    return true;
}

bool import_finish(Import *import, GError **error)
{
    g_autoptr(GHashTable) largest = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < import->results->len; i++) {
        Result *result = import->results->pdata[i];
        const Result *other = g_hash_table_lookup(largest, result->key.text);
        if (!other || count_of(result) > count_of(other))
            g_hash_table_insert(largest, result->key.text, result);
    }
    for (guint i = 0; i < import->results->len; i++) {
        const Result *result = import->results->pdata[i];
        bool is_largest = g_hash_table_lookup(largest, result->key.text) == result;
        if (!is_largest && count_of(result) == 0)
            machine_note(import->machine,
                         "Runs that do not state their threads or ranks give way to those that do.");
        else if (!store(import->machine, result, is_largest ? result->key : qualified(result), error))
            return false;
    }
    return true;
}

/* AMD's driver may call a built-in GPU after its processor, with the architecture beside it. */
bool import_is_processor(const char *model)
{
    return g_regex_match_simple(
        "^(?!.*\\bgfx\\d).*\\b(cpu|xeon|epyc|opteron|ryzen|processor|pthread|power\\d+|core\\(tm)\\b", model,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Several platforms may drive one processor, each under a name of its own. */
static const char *as_processor(Facts *hardware, const char *model, guint ordinal, GError **error)
{
    const char *known = facts_text(hardware, "cpu.model");
    bool is_same = !known || (import_is_processor(known) && import_is_processor(model)) ||
                   (g_str_equal(known, model) && ordinal == 0);
    if (!is_same) {
        error_set(error, STATUS_BAD_INPUT, "\"%.80s\" and \"%.80s\" cannot both be filed under cpu", known,
                  model);
        return NULL;
    }
    if (model[0] && !known)
        facts_set_text(hardware, "cpu.model", model);
    return "cpu";
}

const char *import_device(Import *import, const char *model, guint ordinal, GError **error)
{
    Facts *hardware = import->machine->hardware;
    if (import->device ? g_str_equal(import->device, "cpu") : import_is_processor(model))
        return as_processor(hardware, model, ordinal, error);
    int first = import->device ? (int)g_ascii_strtoll(import->device + strlen("gpu"), NULL, 10) : 0;
    for (int number = first; number < first + MOST_DEVICES; number++) {
        Key key = key_of("gpu%d.model", number);
        const char *known = facts_text(hardware, key.text);
        if (!known && model[0])
            facts_set_text(hardware, key.text, model);
        if ((!known && model[0]) || ((!model[0] || g_str_equal(known, model)) && ordinal-- == 0))
            return machine_text(import->machine, "gpu%d", number);
    }
    error_set(error, STATUS_BAD_INPUT, "too many devices: the limit is %d in one import", MOST_DEVICES);
    return NULL;
}

int import_count(double number)
{
    return number >= 1 && number <= MOST_COUNT ? (int)number : 0;
}
