/* Writes every key as a macro of a C header. */
#include <math.h>

#include "formats/export/variables.h"

/* Figures are doubles, so that a ratio of two is no integer division. Hardware facts can size arrays. */
static void define(Export *job, const char *name, const ExportRow *row)
{
    export_print(job, "#define %s ", name);
    if (row->text) {
        /* Two question marks would start a trigraph. */
        g_autofree char *escaped = g_strescape(row->text, NULL);
        g_autofree char *text = text_substitute(escaped, "?", "\\?");
        export_print(job, "\"%s\"", text);
    } else if (isinf(row->number)) {
        export_print(job, "HUGE_VAL");
    } else {
        export_print(job, row->figure ? "%.11e" : "%.15g", row->number);
    }
}

bool write_header(Export *job, GError **error)
{
    export_print(
        job, "/* A machine's parameters in base units, written by Rafter. */\n"
             "#ifndef RAFTER_EXPORTED_MACHINE_H\n#define RAFTER_EXPORTED_MACHINE_H\n\n#include <math.h>\n\n");
    variables_print(job, &(Language){"/* ", " */", define});
    export_print(job, "\n#endif\n");
    return true;
}
