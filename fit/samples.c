/* Reads sample files into series. */
#include "fit/samples.h"

#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "common/records.h"
#include "fit/sample_lines.h"

/* The bounds keep every rate and its logarithm finite. */
#define MOST_NUMBER 1e30
#define LEAST_SECONDS 1e-15
enum { MOST_NODE_FACTS = 8000 };

typedef struct {
    Samples *samples;
    const char *suite;  /* NULL before the header */
    GHashTable *cases;  /* id to the case's first series */
    GHashTable *series; /* Place to series */
    guint first_crew, visits;
    bool ended;
} Reader;

static const char *text_member(Reader *reader, const json_t *record, const char *name)
{
    const char *text = json_string_value(json_object_get(record, name));
    /* Jansson has checked that it is UTF-8. */
    return g_string_chunk_insert_const(reader->samples->known->texts, text ? text : "");
}

static double number_member(const json_t *record, const char *name)
{
    double number = json_number_value(json_object_get(record, name));
    return CLAMP(number, 0, MOST_NUMBER);
}

/* The same, and removes it from the record. */
static double take_number(json_t *record, const char *name)
{
    double number = number_member(record, name);
    json_object_del(record, name);
    return number;
}

static int take_count(json_t *record, const char *name)
{
    double number = take_number(record, name);
    return (int)MIN(number, G_MAXINT / 4);
}

static void take_facts(json_t *record, const char *prefix, Facts *facts)
{
    g_autofree char *dotted = g_strconcat(prefix, ".", NULL);
    json_object_del(record, "record");
    json_object_del(record, "host");
    json_to_facts(record, dotted, facts);
}

static bool read_header(Reader *reader, json_t *record, GError **error)
{
    if (!json_check_format(record, SAMPLES_FORMAT, SAMPLES_VERSION, error))
        return false;
    Machine *known = reader->samples->known;
    const char *date = text_member(reader, record, "date"), *earliest = facts_text(known->provenance, "date");
    reader->suite = text_member(reader, record, "suite");
    if (!earliest || strcmp(date, earliest) < 0)
        facts_set_text(known->provenance, "date", date);
    facts_set_text(known->provenance, "rafter", text_member(reader, record, "rafter"));
    /* The front end's own file may come from a service node, and it measures nothing. */
    if (g_str_equal(reader->suite, FRONT_END_SUITE))
        return true;
    g_ptr_array_add(reader->samples->suites, (void *)reader->suite);
    facts_set_text(known->provenance, key_of("%s.compiler", reader->suite).text,
                   text_member(reader, record, "compiler"));
    if (!known->name[0])
        known->name = text_member(reader, record, "host");
    return true;
}

static bool read_settings(Reader *reader, json_t *record, GError **error)
{
    take_facts(record, reader->suite, reader->samples->known->settings);
    return true;
}

static bool read_topology(Reader *reader, json_t *record, GError **error)
{
    const char *device = text_member(reader, record, "device");
    json_object_del(record, "device");
    take_facts(record, device, reader->samples->known->hardware);
    return true;
}

/* Where a node's hardware is not that of the topology record. Only so many fit in a machine.json. */
static bool read_node(Reader *reader, json_t *record, GError **error)
{
    const char *device = text_member(reader, record, "device"), *host = text_member(reader, record, "host");
    Machine *known = reader->samples->known;
    g_autoptr(GPtrArray) own = facts_new();
    json_object_del(record, "device");
    take_facts(record, device, own);
    if (known->hardware->len + own->len > MOST_NODE_FACTS) {
        machine_note(known,
                     "Too many nodes differ from the first to keep the hardware of each, so rafter fleet "
                     "may hold unlike ones against each other. Measure each kind in a job of its own.");
        return true;
    }
    for (guint i = 0; i < own->len; i++) {
        Fact *fact = own->pdata[i];
        g_autofree char *bare = fact->key;
        fact->key = g_strconcat(bare, "@node=", host, NULL);
    }
    facts_set_all(known->hardware, own);
    return true;
}

static bool read_outcome(Reader *reader, json_t *record, GError **error)
{
    SuiteOutcome outcome = {text_member(reader, record, "suite"), text_member(reader, record, "state"),
                            text_member(reader, record, "reason")};
    g_array_append_val(reader->samples->outcomes, outcome);
    return true;
}

/* Release 1.0.0 recorded a skipped suite as a note in just these words. */
static bool migrate_skip_note(Reader *reader, const char *note)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^The (\\w+) suite was skipped: (.*)\\.\\z", note, G_REGEX_DOTALL, 0);
    if (!g_str_equal(reader->suite, FRONT_END_SUITE) || g_strv_length(parts) < 3)
        return false;
    Machine *known = reader->samples->known;
    SuiteOutcome outcome = {machine_text(known, "%s", parts[1]), SUITE_SKIPPED,
                            machine_text(known, "%s", parts[2])};
    g_array_append_val(reader->samples->outcomes, outcome);
    return true;
}

static bool read_note(Reader *reader, json_t *record, GError **error)
{
    const char *note = text_member(reader, record, "text");
    if (!migrate_skip_note(reader, note))
        machine_note(reader->samples->known, "%s", note);
    return true;
}

static bool read_end(Reader *reader, json_t *record, GError **error)
{
    reader->ended = true;
    return true;
}

static bool read_crew(Reader *reader, json_t *record, GError **error)
{
    GPtrArray *crews = reader->samples->crews;
    CrewCaches *crew = g_new(CrewCaches, 1);
    *crew = (CrewCaches){.device = text_member(reader, record, "device"),
                         .group = text_member(reader, record, "group"),
                         .threads = take_count(record, "threads"),
                         .is_whole = true};
    for (guint i = reader->first_crew; i < crews->len; i++) {
        CrewCaches *other = crews->pdata[i];
        if (g_str_equal(other->device, crew->device) && g_str_equal(other->group, crew->group))
            (other->threads < crew->threads ? other : crew)->is_whole = false;
    }
    g_ptr_array_add(crews, crew);
    const json_t *bytes = json_object_get(record, "cache_bytes"),
                 *instances = json_object_get(record, "cache_instances");
    crew->levels = (int)MIN(json_array_size(bytes), MOST_CACHE_LEVELS);
    for (int level = 0; level < crew->levels; level++) {
        crew->cache_bytes[level] = json_number_value(json_array_get(bytes, (size_t)level));
        crew->cache_instances[level] = json_number_value(json_array_get(instances, (size_t)level));
        if (crew->cache_bytes[level] < 1 || crew->cache_bytes[level] > MOST_NUMBER ||
            crew->cache_instances[level] < 1)
            return error_set(error, STATUS_BAD_INPUT, "a crew's caches need positive sizes and counts");
    }
    return true;
}

static const CrewCaches *find_crew(const Reader *reader, const Series *series)
{
    for (guint i = reader->first_crew; i < reader->samples->crews->len; i++) {
        const CrewCaches *crew = reader->samples->crews->pdata[i];
        if (crew->threads == series->threads && g_str_equal(crew->device, series->device) &&
            g_str_equal(crew->group, series->group))
            return crew;
    }
    return NULL;
}

/* Equal texts of a machine have one address, so a host needs no comparison of characters. */
typedef struct {
    int id;
    const char *host;
} Place;

static guint place_hash(const void *data)
{
    const Place *place = data;
    return g_direct_hash(place->host) * 31 + (guint)place->id * 2654435761U;
}

static gboolean place_equal(const void *a, const void *b)
{
    const Place *left = a, *right = b;
    return left->id == right->id && left->host == right->host;
}

static void keep_series(Reader *reader, int id, Series *series)
{
    Place *place = g_new(Place, 1);
    *place = (Place){id, series->host};
    g_ptr_array_add(reader->samples->series, series);
    g_hash_table_insert(reader->series, place, series);
}

static bool read_case(Reader *reader, json_t *record, GError **error)
{
    int id = take_count(record, "id");
    if (id == 0 || g_hash_table_contains(reader->cases, GINT_TO_POINTER(id)))
        return error_set(error, STATUS_BAD_INPUT, "a case needs an id of its own");
    Series *series = series_new();
    series->suite = reader->suite;
    series->host = text_member(reader, record, "host");
    series->test = text_member(reader, record, "test");
    series->device = text_member(reader, record, "device");
    series->group = text_member(reader, record, "group");
    series->kernel = text_member(reader, record, "kernel");
    series->isa = text_member(reader, record, "isa");
    series->precision = text_member(reader, record, "precision");
    series->variant = text_member(reader, record, "variant");
    series->threads = take_count(record, "threads");
    series->ranks = take_count(record, "ranks");
    series->size = take_number(record, "size");
    series->flops = take_number(record, "flops");
    series->bytes = take_number(record, "bytes");
    series->traffic = take_number(record, "traffic");
    series->operations = take_number(record, "operations");
    series->crew = find_crew(reader, series);
    for (void *member = json_object_iter(record); member; member = json_object_iter_next(record, member))
        if (json_is_number(json_object_iter_value(member)))
            facts_set_number(
                series->parameters, json_object_iter_key(member),
                CLAMP(json_number_value(json_object_iter_value(member)), -MOST_NUMBER, MOST_NUMBER));
    g_hash_table_insert(reader->cases, GINT_TO_POINTER(id), series);
    keep_series(reader, id, series);
    return true;
}

/* Other nodes share the case that rank 0 described. NULL for a case that nothing described. */
static Series *series_on_host(Reader *reader, int id, const char *host)
{
    Series *series = g_hash_table_lookup(reader->series, &(Place){id, host});
    const Series *first = g_hash_table_lookup(reader->cases, GINT_TO_POINTER(id));
    if (series || !first)
        return series;
    series = series_copy(first);
    series->host = host;
    keep_series(reader, id, series);
    return series;
}

static bool read_sample(Reader *reader, json_t *record, GError **error)
{
    Series *series = series_on_host(reader, (int)MIN(number_member(record, "case"), G_MAXINT / 4),
                                    text_member(reader, record, "host"));
    double iterations = number_member(record, "iterations");
    const json_t *seconds = json_object_get(record, "seconds"), *clock = json_object_get(record, "clock");
    const json_t *share = json_object_get(record, "cpu_share");
    if (!series || iterations < 1 || !json_is_array(seconds))
        return error_set(error, STATUS_BAD_INPUT, "a sample needs a known case, iterations and seconds");
    reader->visits++;
    for (size_t i = 0; i < json_array_size(seconds); i++) {
        const json_t *elapsed = json_array_get(seconds, i);
        Timing timing = {.seconds = json_number_value(elapsed) / iterations,
                         .clock_hz = json_number_value(json_array_get(clock, i)),
                         .cpu_share = json_number_value(json_array_get(share, i)),
                         .visit = reader->visits};
        if (!json_is_number(elapsed) || timing.seconds < 0 || timing.seconds > MOST_NUMBER)
            return error_set(error, STATUS_BAD_INPUT, "a sample's seconds must be positive numbers");
        /* What a coarse clock could not resolve is no measurement. */
        if (timing.seconds >= LEAST_SECONDS)
            g_array_append_val(series->timings, timing);
    }
    return true;
}

/* Records of other types are for later releases, and are passed over. */
static bool read_record(void *context, json_t *record, GError **error)
{
    Reader *reader = context;
    static const struct {
        const char *type;
        bool (*read)(Reader *, json_t *, GError **);
    } readers[] = {{"sample", read_sample},     {"case", read_case}, {"settings", read_settings},
                   {"topology", read_topology}, {"crew", read_crew}, {"note", read_note},
                   {"outcome", read_outcome},   {"end", read_end},   {"node", read_node}};
    const char *type = json_string_value(json_object_get(record, "record"));
    if (!reader->suite)
        return read_header(reader, record, error);
    if (!type)
        return error_set(error, STATUS_BAD_INPUT, "the line has no \"record\" member");
    if (g_str_equal(type, "header"))
        return error_set(error, STATUS_BAD_INPUT,
                         "a second header; keep each worker's samples in a file of their own");
    for (size_t i = 0; i < G_N_ELEMENTS(readers); i++)
        if (g_str_equal(type, readers[i].type))
            return readers[i].read(reader, record, error);
    return true;
}

bool samples_add_stream(Samples *samples, FILE *stream, const char *name, GError **error)
{
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) series = g_hash_table_new_full(place_hash, place_equal, g_free, NULL);
    Reader reader = {.samples = samples, .cases = cases, .series = series, .first_crew = samples->crews->len};
    guint first_series = samples->series->len;
    if (!sample_lines_read(stream, name, read_record, &reader, error))
        return false;
    if (!reader.ended) {
        g_autofree char *file = g_path_get_basename(name);
        samples->known->partial = true;
        for (guint i = first_series; i < samples->series->len; i++)
            ((Series *)samples->series->pdata[i])->is_cut_short = true;
        if (g_strcmp0(reader.suite, FRONT_END_SUITE) != 0)
            machine_note(samples->known, "This run is partial: %s stops before its end.", file);
    }
    return true;
}

static bool add_file(Samples *samples, const char *path, GError **error)
{
    g_autoptr(FILE) stream = file_open(path, MOST_SAMPLE_FILE_BYTES, error);
    return stream && samples_add_stream(samples, stream, path, error);
}

static bool add_folder(Samples *samples, const char *folder, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".jsonl") && name[0] != '.')
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    if (paths->len == 0)
        return error_set(error, STATUS_BAD_INPUT, "found no sample files (*.jsonl) in %s", folder);
    g_ptr_array_sort(paths, text_order);
    for (guint i = 0; i < paths->len; i++)
        if (!add_file(samples, paths->pdata[i], error))
            return false;
    return true;
}

Samples *samples_new(Vocabulary *vocabulary)
{
    Samples *samples = g_new(Samples, 1);
    *samples = (Samples){.known = machine_new("", vocabulary),
                         .series = g_ptr_array_new_with_free_func((GDestroyNotify)series_free),
                         .crews = g_ptr_array_new_with_free_func(g_free),
                         .outcomes = g_array_new(FALSE, FALSE, sizeof(SuiteOutcome)),
                         .suites = g_ptr_array_new()};
    return samples;
}

void samples_free(Samples *samples)
{
    machine_free(samples->known);
    g_ptr_array_unref(samples->series);
    g_ptr_array_unref(samples->crews);
    g_array_unref(samples->outcomes);
    g_ptr_array_unref(samples->suites);
    g_free(samples);
}

Samples *samples_read(const char *path, Vocabulary *vocabulary, GError **error)
{
    g_autoptr(Samples) samples = samples_new(vocabulary);
    g_autofree char *inner = g_build_filename(path, "samples", NULL);
    const char *source = g_file_test(inner, G_FILE_TEST_IS_DIR) ? inner : path;
    bool ok = g_file_test(source, G_FILE_TEST_IS_DIR) ? add_folder(samples, source, error)
                                                      : add_file(samples, source, error);
    return ok ? g_steal_pointer(&samples) : NULL;
}
