/* The table of export formats. */
#include "formats/export/writers.h"

static const ExportFormat formats[] = {
    {"simgrid", write_simgrid, true, false},  {"kerncraft", write_kerncraft, false, false},
    {"dimemas", write_dimemas, false, false}, {"ert", write_ert, false, true},
    {"csv", write_csv, false, false},         {"env", write_env, false, false},
    {"header", write_header, false, false},
};

const ExportFormat *export_format_find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_ascii_strcasecmp(name, formats[i].name) == 0)
            return &formats[i];
    return NULL;
}

char *export_format_names(void)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", formats[i].name);
    return g_string_free(names, FALSE);
}
