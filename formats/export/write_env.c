/* Writes every key as a variable for a POSIX shell to source. */
#include "formats/export/variables.h"

static void define(Export *job, const char *name, const ExportRow *row)
{
    g_autofree char *value = row->text ? g_shell_quote(row->text) : g_strdup_printf("%.12g", row->number);
    export_print(job, "%s=%s", name, value);
}

bool write_env(Export *job, GError **error)
{
    export_print(job, "# A machine's parameters in base units, written by Rafter.\n");
    variables_print(job, &(Language){"# ", "", define});
    return true;
}
