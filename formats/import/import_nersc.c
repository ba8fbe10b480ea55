/* Reads the roofs in the data.txt of NERSC's roofline scripts. */
#include <string.h>

#include "base/statistics.h"
#include "formats/import/import_roofs.h"
#include "formats/text/words.h"

typedef struct {
    const char *values_key, *names_key;
    Unit unit;
} Kind;

/* A spreadsheet puts its own quotes around the file's. */
static char *unquoted(const char *word)
{
    size_t length = strlen(word);
    return length >= 2 && word[0] == '\'' && word[length - 1] == '\'' ? g_strndup(word + 1, length - 2)
                                                                      : g_strdup(word);
}

static bool lacks_a_quote(const char *line)
{
    size_t quotes = 0;
    for (; *line; line++)
        quotes += *line == '\'';
    return quotes % 2 == 1;
}

static bool read_lines(const char *text, const Kind *kind, GArray *values, GPtrArray *names, GError **error)
{
    g_auto(Words) words = words_begin(text);
    guint unpaired_line = 0;
    while (words_next_line(&words)) {
        bool has_values = g_ascii_strcasecmp(words_at(&words, 0), kind->values_key) == 0;
        if (!has_values && g_ascii_strcasecmp(words_at(&words, 0), kind->names_key) != 0)
            continue;
        if (has_values ? values->len : names->len)
            return words_fail(&words, error, "%s comes a second time", words_at(&words, 0));
        if (!has_values && lacks_a_quote(words.line))
            unpaired_line = words.line_number;
        for (guint i = 1; i < words.list->len && words_at(&words, i)[0] != '#'; i++) {
            double giga = 0;
            if (!has_values)
                g_ptr_array_add(names, unquoted(words_at(&words, i)));
            else if (words_number(&words, i, "the roof", 1e-9, &giga, error))
                numbers_add(values, giga);
            else
                return false;
        }
    }
    if (values->len != names->len && unpaired_line)
        return error_set(error, STATUS_BAD_INPUT,
                         "line %u: a quote (') is missing in %s, so its names cannot be told apart",
                         unpaired_line, kind->names_key);
    return values->len == names->len || error_set(error, STATUS_BAD_INPUT, "%s has %u entries, but %s has %u",
                                                  kind->values_key, values->len, kind->names_key, names->len);
}

static bool read_kind(Import *import, const char *text, const Kind *kind, const char *device, GError **error)
{
    g_autoptr(GArray) values = numbers_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    RoofList list = {device, false, {.unit = kind->unit, .source = SOURCE_IMPORTED}};
    if (!read_lines(text, kind, values, names, error))
        return false;
    for (guint i = 0; i < values->len; i++)
        if (!import_roof(import, &list, names->pdata[i], g_array_index(values, double, i), error))
            return false;
    return true;
}

bool import_nersc(Import *import, const char *text, GError **error)
{
    static const Kind kinds[] = {{"comproofs", "comp_roof_names", UNIT_FLOPS_PER_SECOND},
                                 {"memroofs", "mem_roof_names", UNIT_BYTES_PER_SECOND}};
    const char *device = import->device ? import->device : "cpu";
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (!read_kind(import, text, &kinds[i], device, error))
            return false;
    if (import->machine->figures->len == import->first_figure)
        return error_set(error, STATUS_BAD_INPUT, "memroofs and comproofs list no roof");
    import_roofs_complete(import, device);
    if (!import->device)
        machine_note(import->machine, "NERSC roofs do not name their device, so they are filed under cpu. "
                                      "For a GPU's, import them with --device gpu0.");
    return true;
}
