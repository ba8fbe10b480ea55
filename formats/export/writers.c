/* The table of export formats. */
#include "formats/export/writers.h"

static const ExportFormat formats[] = {
    {"simgrid", write_simgrid, .takes_scope = true, .comment = {"<!--\n", "  ", "-->\n", "-"}},
    {"kerncraft", write_kerncraft, .comment = {"", "# ", "", ""}},
    {"dimemas", write_dimemas, .comment = {"", "// ", "", ""}},
    {"ert", write_ert, .takes_roof = true},
    {"csv", write_csv, .takes_roof = false},
    {"table", write_table, .takes_many = true},
    {"env", write_env, .comment = {"", "# ", "", ""}},
    {"header", write_header, .comment = {"/*\n", " * ", " */\n", "*?\\"}},
};

bool export_write(const ExportFormat *format, Export *job, GError **error)
{
    doubts_add_run(job->doubts, job->machine);
    if (!format->write(job, error))
        return false;
    const Comment *comment = &format->comment;
    if (comment->prefix && job->doubts->len > 0) {
        g_autofree char *lines = doubts_text(job->doubts, comment->prefix, comment->forbidden);
        export_print(job, "%s%s%s", comment->opening, lines, comment->closing);
    }
    return true;
}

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
