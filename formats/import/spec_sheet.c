/* Reads a spec sheet's sections, and merges its spec and published figures into one machine. */
#include "formats/import/spec_sheet.h"

#include <math.h>
#include <string.h>

#include "base/ini.h"
#include "common/size.h"
#include "model/parameter.h"
#include "model/roofline.h"

#define TRAFFIC_MARK " traffic"
/* With ordinary stores a copy reads, allocates and writes each element, and names two of the three. */
#define COPY_TRAFFIC_PER_NAMED 1.5

typedef struct {
    Machine *machine; /* takes the published figures, and at the end all */
    Machine *spec;
    bool is_named;
} Sheet;

static bool add_description(Sheet *sheet, const char *key, const char *value, GError **error)
{
    Machine *machine = sheet->machine;
    if (g_str_equal(key, "name") && !sheet->is_named) {
        machine->name = value[0] ? machine_text(machine, "%s", value) : machine->name;
        sheet->is_named = true;
    } else if (g_str_equal(key, "note") && machine->notes->len == 0) {
        machine_note(machine, "%s", value);
    } else {
        return error_set(
            error, STATUS_BAD_INPUT,
            "[machine] takes one name and one note, not \"%s\"; figures go under [spec] or [published]", key);
    }
    return true;
}

/* A copy's key means named bytes, so its figure is converted. A level's kernel is unknown: it stays traffic.
 */
static bool count_as_traffic(Figure *figure, GError **error)
{
    if (figure && figure_is(figure, KEY_LEVEL)) {
        figure->counting = COUNTING_TRAFFIC;
        return true;
    }
    if (!figure || !g_regex_match_simple("\\.(streams\\d+\\.copy|copy\\.ordinary|copy\\.bandwidth)(@|$)",
                                         figure->key, 0, 0))
        return error_set(error, STATUS_BAD_INPUT,
                         "only a level's bandwidth or a copy with ordinary stores can be given as traffic");
    figure->traffic = figure->value;
    figure->value /= COPY_TRAFFIC_PER_NAMED;
    return true;
}

/* "140.8" alone is a forgotten GFLOP/s far more often than a figure in base units, and a vendor's "32 KB" of
 * cache is not the 32000 bytes that it would be elsewhere. */
static bool has_clear_unit(const Machine *machine, Key key, const char *quantity, GError **error)
{
    const KeyRow *row = vocabulary_check(machine->vocabulary, key, error);
    if (!row)
        return false;
    if (row->unit != UNIT_COUNT && g_regex_match_simple("^[\\d.+]*[1-9][\\d.]*$", quantity, 0, 0))
        return error_set(error, STATUS_BAD_INPUT, "%s needs a unit after %s: %s, with any prefix", key.text,
                         quantity, unit_names[row->unit]);
    if (row->unit == UNIT_BYTES && g_regex_match_simple("[KMGTP]B", quantity, G_REGEX_CASELESS, 0))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: \"%s\" may be decimal or binary; write KiB, MiB, GiB or B", key.text, quantity);
    return true;
}

static bool add_figure(Machine *machine, Key key, const char *value, Source source, GError **error)
{
    if (g_hash_table_contains(machine->figure_index, key.text) || facts_text(machine->hardware, key.text))
        return error_set(error, STATUS_BAD_INPUT, "%s is given twice", key.text);
    g_autofree char *lower = g_ascii_strdown(value, -1);
    bool is_traffic = g_str_has_suffix(lower, TRAFFIC_MARK);
    g_autofree char *quantity = g_strndup(value, strlen(value) - (is_traffic ? strlen(TRAFFIC_MARK) : 0));
    if (!parameter_assign(machine, key, quantity, source, error))
        return false;
    Figure *figure = machine_figure(machine, key);
    if (!has_clear_unit(machine, key, quantity, error))
        return false;
    if (figure && !isfinite(figure->value))
        return error_set(error, STATUS_BAD_INPUT, "%s needs a finite number", key.text);
    if (is_traffic && !count_as_traffic(figure, error)) {
        g_prefix_error(error, "%s: ", key.text);
        return false;
    }
    return true;
}

static bool add_entry(const char *section, const char *name, const char *value, void *context, GError **error)
{
    Sheet *sheet = context;
    if (g_str_equal(section, "machine"))
        return add_description(sheet, name, value, error);
    size_t length = strcspn(section, " @");
    Text kind = text_of("%.*s", (int)length, section);
    const char *qualifiers = section + length + strspn(section + length, " ");
    bool is_spec = g_str_equal(kind.text, "spec");
    if ((!is_spec && !g_str_equal(kind.text, "published")) || (qualifiers[0] && qualifiers[0] != '@'))
        return error_set(error, STATUS_BAD_INPUT,
                         "unknown section [%s]; use [machine], [spec] or [published]", section);
    if (strchr(name, '@'))
        return error_set(error, STATUS_BAD_INPUT,
                         "%s: a qualifier goes in the section's line, as in [%s @threads=2]", name,
                         kind.text);
    g_autofree char *whole = g_strconcat(name, qualifiers, NULL);
    Key key;
    return key_read(whole, &key, error) && add_figure(is_spec ? sheet->spec : sheet->machine, key, value,
                                                      is_spec ? SOURCE_SPEC : SOURCE_PUBLISHED, error);
}

/* Marks the word that names the ceiling or level, so that charts and --level find it as one more roof. */
static Key spec_key(const Figure *figure)
{
    const char *key = figure->key;
    size_t end = figure->unit == UNIT_FLOPS_PER_SECOND
                     ? strlen(key_stem(key).text)
                     : strlen(key_word(key, 0).text) + 1 + strlen(key_word(key, 1).text);
    return key_of("%.*s_spec%s", (int)end, key, key + end);
}

/* Charts add the source themselves, so a roof's label is its name without the key's mark. */
static void label_roof(Machine *machine, Figure *figure, bool is_marked)
{
    Text name = roof_word_label(key_word(figure->key, 1).text);
    if (figure->counting == COUNTING_TRAFFIC)
        figure->label = machine_text(machine, "%s traffic", name.text);
    else if (is_marked && figure_is(figure, KEY_LEVEL))
        figure->label = machine_text(machine, "%s", name.text);
    else if (is_marked && figure->unit == UNIT_FLOPS_PER_SECOND)
        figure->label =
            machine_text(machine, "%s %s", name.text, roof_word_label(key_word(figure->key, 2).text).text);
}

/* Where a key has both kinds, it keeps the published figure: that is what a program can reach. */
static void merge(Machine *machine, const Machine *spec)
{
    facts_set_all(machine->hardware, spec->hardware);
    for (guint i = 0; i < machine->figures->len; i++)
        label_roof(machine, machine->figures->pdata[i], false);
    for (guint i = 0; i < spec->figures->len; i++) {
        Figure figure = *(const Figure *)spec->figures->pdata[i];
        Figure *published = g_hash_table_lookup(machine->figure_index, figure.key);
        if (published)
            published->limit = figure.value;
        label_roof(machine, &figure, published != NULL);
        machine_add(machine, published ? spec_key(&figure) : key_of("%s", figure.key), figure);
    }
}

/* A bare key means the whole node. */
static void count_threads(Machine *machine)
{
    double threads = facts_number(machine->hardware, "cpu.threads");
    if (isnan(threads))
        threads = facts_number(machine->hardware, "cpu.cores");
    for (guint i = 0; threads > 0 && i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (g_str_has_prefix(figure->key, "cpu.") && !strchr(figure->key, '@'))
            figure->threads = (int)threads;
    }
}

Machine *spec_sheet_parse(const char *text, const char *name, Vocabulary *vocabulary, GError **error)
{
    if (strlen(text) > MIB) {
        error_set(error, STATUS_BAD_INPUT, "this spec sheet is too large: the limit is %s",
                  size_text(MIB).text);
        return NULL;
    }
    g_autoptr(Machine) machine = machine_new(name, vocabulary), spec = machine_new(name, vocabulary);
    if (!ini_parse(text, add_entry, &(Sheet){machine, spec, false}, error))
        return NULL;
    merge(machine, spec);
    count_threads(machine);
    if (machine->figures->len > 0)
        return g_steal_pointer(&machine);
    error_set(error, STATUS_BAD_INPUT, "there is no figure under [spec] or [published]");
    return NULL;
}
