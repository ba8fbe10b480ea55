/* Writes one device's roofs as the Empirical Roofline Toolkit's roofline.json. */
#include <math.h>

#include "base/json.h"
#include "formats/export/export.h"

/* ERT has no notion of a link, whose bytes are not those of memory. */
static json_t *list_of(Export *job, const GArray *roofs, bool wants_spec)
{
    json_t *data = json_array();
    for (guint i = 0; i < roofs->len; i++) {
        const Roof *roof = &g_array_index(roofs, Roof, i);
        if (roof->is_link || (roof->figure->source == SOURCE_SPEC) != wants_spec)
            continue;
        doubts_add_figure(job->doubts, roof->figure);
        json_array_append_new(data, json_pack("[sf]", roof->label.text, roof->value / 1e9));
    }
    return json_pack("{so}", "data", data);
}

static bool are_finite(const GArray *roofs, GError **error)
{
    for (guint i = 0; i < roofs->len; i++) {
        const Roof *roof = &g_array_index(roofs, Roof, i);
        if (!roof->is_link && isinf(roof->value))
            return error_set(error, STATUS_BAD_INPUT, "%s is infinite, which JSON cannot hold",
                             roof->figure->key);
    }
    return true;
}

static json_t *metadata_of(const Roofline *roofline)
{
    const char *device = roofline->device.text;
    json_t *metadata = json_pack("{ss s[s] ss}", "RAFTER_VERSION", RAFTER_VERSION, "HOSTNAME",
                                 roofline->machine->name, "PRECISION", roofline->precision.text);
    if (!g_str_equal(device, "cpu"))
        json_object_set_new(metadata, "GPU_DEVICE", json_string(device));
    else if (roofline->ceiling->figure->threads > 0)
        json_object_set_new(metadata, "OPENMP_THREADS", json_integer(roofline->ceiling->figure->threads));
    return metadata;
}

bool write_ert(Export *job, GError **error)
{
    g_autoptr(Roofline) roofline = roofline_new(job->machine, &job->roof, error);
    if (!roofline || !are_finite(roofline->ceilings, error) || !are_finite(roofline->levels, error))
        return false;
    g_autoptr(json_t) root = json_pack(
        "{s{so so so} s{so so}}", "empirical", "metadata", metadata_of(roofline), "gflops",
        list_of(job, roofline->ceilings, false), "gbytes", list_of(job, roofline->levels, false), "spec",
        "gflops", list_of(job, roofline->ceilings, true), "gbytes", list_of(job, roofline->levels, true));
    g_autofree char *text = json_text(root);
    export_print(job, "%s", text);
    return true;
}
