/* Reads one of ERT's "sum" files: the highest flop rate and the levels of one experiment. */
#include "formats/import/ert_metadata.h"
#include "formats/import/import_roofs.h"
#include "formats/text/words.h"

#define LEVEL_PATTERN "^(L\\d+|DRAM)$"
#define CEILING_PATTERN "^(FP\\d\\d )?GFLOPs( FP\\d\\d)?$"

static ErtMetadata metadata_of(const char *text)
{
    g_auto(Words) words = words_begin(text);
    ErtMetadata metadata = {.flops = 0};
    for (bool has_begun = false; words_next_line(&words);) {
        if (has_begun)
            ert_metadata_add(&metadata, words.line);
        has_begun |= g_ascii_strcasecmp(words_at(&words, 0), "META_DATA") == 0;
    }
    return metadata;
}

/* A line is a value and its name. "Weight" is how ERT ranks its experiments, and no roof. */
static bool read_roofs(Import *import, const char *text, const ErtMetadata *metadata, GError **error)
{
    g_autoptr(GRegex) level = g_regex_new(LEVEL_PATTERN, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) ceiling = g_regex_new(CEILING_PATTERN, G_REGEX_CASELESS, 0, NULL);
    g_auto(Words) words = words_begin(text);
    bool has_ended = false;
    while (words_next_line(&words)) {
        Text name = text_of("%s %s", words_at(&words, 1), words_at(&words, 2));
        bool is_level = g_regex_match(level, g_strstrip(name.text), 0, NULL);
        has_ended |= g_ascii_strcasecmp(words_at(&words, 0), "META_DATA") == 0;
        if (words.list->len > 3 || words_at(&words, 0)[0] == '#' ||
            !(is_level || g_regex_match(ceiling, name.text, 0, NULL)))
            continue;
        if (has_ended && !words_looks_numeric(&words, 0))
            continue;
        if (has_ended)
            return words_fail(
                &words, error,
                "a second summary begins; import ERT's roofline.json, which has the best of all");
        RoofList list = {ert_metadata_device(metadata, import),
                         false,
                         {.unit = is_level ? UNIT_BYTES_PER_SECOND : UNIT_FLOPS_PER_SECOND,
                          .source = SOURCE_IMPORTED,
                          .threads = ert_metadata_threads(metadata)}};
        if (is_level)
            list.common.counting = COUNTING_NAMED;
        double giga = 0;
        Figure *figure = words_number(&words, 0, "the roof", 1e-9, &giga, error)
                             ? import_roof(import, &list, name.text, giga, error)
                             : NULL;
        if (!figure)
            return false;
        ert_doubt_deep_level(figure);
    }
    return true;
}

bool import_ert_summary(Import *import, const char *text, GError **error)
{
    ErtMetadata metadata = metadata_of(text);
    if (!read_roofs(import, text, &metadata, error))
        return false;
    if (import->machine->figures->len == import->first_figure)
        return error_set(error, STATUS_BAD_INPUT, "this ERT summary lists no roof in GFLOPs and no level");
    import_roofs_complete(import, ert_metadata_device(&metadata, import));
    ert_metadata_record(&metadata, import);
    machine_note(
        import->machine,
        "%s sums up one ERT experiment%s, so the machine may reach more. ERT's roofline.json has the "
        "best of all experiments.",
        import->file, metadata.flops ? text_of(" (FLOPS %d)", metadata.flops).text : "");
    return true;
}
