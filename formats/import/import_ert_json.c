/* Reads the Empirical Roofline Toolkit's roofline.json. */
#include "base/json.h"
#include "formats/import/ert_metadata.h"
#include "formats/import/import_roofs.h"

#define LEAST_GIGA 1e-9
#define MOST_GIGA 1e18

/* Metadata is an object's members, or lines of text under its empty key. */
static void read_metadata(const json_t *owner, ErtMetadata *metadata)
{
    json_t *object = json_object_get(owner, "metadata");
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        const json_t *value = json_object_iter_value(member);
        for (size_t i = 0; !key[0] && i < json_array_size(value); i++)
            if (json_is_string(json_array_get(value, i)))
                ert_metadata_add(metadata, json_string_value(json_array_get(value, i)));
        value = json_is_array(value) ? json_array_get(value, 0) : value;
        if (json_is_string(value))
            ert_metadata_add(metadata, text_of("%s %s", key, json_string_value(value)).text);
        else if (json_is_number(value))
            ert_metadata_add(metadata, text_of("%s %.0f", key, json_number_value(value)).text);
    }
}

static bool read_list(Import *import, const json_t *data, const RoofList *list, GError **error)
{
    for (size_t i = 0; i < json_array_size(data); i++) {
        const json_t *entry = json_array_get(data, i);
        const char *name = json_string_value(json_array_get(entry, 0));
        double giga = json_number_value(json_array_get(entry, 1));
        if (!name || !(giga >= LEAST_GIGA && giga <= MOST_GIGA))
            return error_set(error, STATUS_BAD_INPUT, "entry %zu is not a name and a positive number", i + 1);
        Figure *figure = import_roof(import, list, name, giga, error);
        if (!figure)
            return false;
        if (figure->source == SOURCE_IMPORTED)
            ert_doubt_deep_level(figure);
    }
    return true;
}

/* `kind` is "gflops" or "gbytes". Values from a specification stand in only where nothing was measured. */
static bool read_kind(Import *import, const json_t *root, const char *kind, RoofList list, GError **error)
{
    const json_t *measured =
        json_object_get(json_object_get(json_object_get(root, "empirical"), kind), "data");
    const json_t *specified = json_object_get(json_object_get(json_object_get(root, "spec"), kind), "data");
    RoofList spec = {.device = list.device,
                     .is_second = json_array_size(measured) > 0,
                     .common = {.unit = list.common.unit, .source = SOURCE_SPEC}};
    bool has_measured = read_list(import, measured, &list, error);
    if (has_measured && read_list(import, specified, &spec, error))
        return true;
    g_prefix_error(error, "%s.%s.data: ", has_measured ? "spec" : "empirical", kind);
    return false;
}

static bool read_roofs(Import *import, const json_t *root, GError **error)
{
    const json_t *empirical = json_object_get(root, "empirical");
    ErtMetadata compute = {.flops = 0};
    read_metadata(root, &compute);
    read_metadata(empirical, &compute);
    ErtMetadata memory = compute;
    read_metadata(json_object_get(empirical, "gflops"), &compute);
    read_metadata(json_object_get(empirical, "gbytes"), &memory);
    memory.is_gpu |= compute.is_gpu;
    const char *device = ert_metadata_device(&memory, import);
    Figure ceiling = {
        .unit = UNIT_FLOPS_PER_SECOND, .source = SOURCE_IMPORTED, .threads = ert_metadata_threads(&compute)};
    Figure level = {.unit = UNIT_BYTES_PER_SECOND,
                    .source = SOURCE_IMPORTED,
                    .counting = COUNTING_NAMED,
                    .threads = ert_metadata_threads(&memory)};
    if (!read_kind(import, root, "gflops", (RoofList){device, false, ceiling}, error) ||
        !read_kind(import, root, "gbytes", (RoofList){device, false, level}, error))
        return false;
    if (import->machine->figures->len == import->first_figure)
        return error_set(error, STATUS_BAD_INPUT, "it lists no roof under \"empirical\" or \"spec\"");
    import_roofs_complete(import, device);
    ert_metadata_record(&memory, import);
    machine_note(import->machine,
                 "ERT names levels by their position, so the names in its roofline.json may be wrong.");
    return true;
}

bool import_ert_json(Import *import, const char *text, GError **error)
{
    json_error_t cause;
    g_autoptr(json_t) root = json_loads(text, JSON_DECODE_INT_AS_REAL, &cause);
    if (!root)
        return error_set(error, STATUS_BAD_INPUT, "line %d: not valid JSON: %s", cause.line, cause.text);
    return read_roofs(import, root, error);
}
