/* Writes every key as a row of a CSV table. */
#include <csv.h>
#include <math.h>
#include <string.h>

#include "formats/export/export.h"

void export_csv_text(Export *job, const char *text, char separator)
{
    g_autofree char *cell = g_strconcat(text[0] && strchr("=+-@\t\r", text[0]) ? "'" : "", text, NULL);
    if (strpbrk(cell, ",;\"\t\r\n")) {
        size_t bytes = csv_write(NULL, 0, cell, strlen(cell));
        g_autofree char *quoted = g_malloc0(bytes + 1);
        csv_write(quoted, bytes, cell, strlen(cell));
        export_print(job, "%s%c", quoted, separator);
    } else {
        export_print(job, "%s%c", cell, separator);
    }
}

bool write_csv(Export *job, GError **error)
{
    g_autoptr(GArray) rows = export_rows(job);
    export_print(job, "key,value,unit,verdict,source,counting,reason\n");
    for (guint i = 0; i < rows->len; i++) {
        const ExportRow *row = &g_array_index(rows, ExportRow, i);
        const Figure *figure = row->figure;
        export_csv_text(job, row->key, ',');
        if (isnan(row->number))
            export_csv_text(job, row->text ? row->text : "", ',');
        else
            export_print(job, "%.12g,", row->number);
        export_print(job, "%s,%s,%s,%s,", row->text ? "" : unit_names[row->unit],
                     figure ? verdict_names[figure->verdict] : "", figure ? source_names[figure->source] : "",
                     figure && figure->counting ? counting_names[figure->counting] : "");
        export_csv_text(job, figure && figure->reason ? figure->reason : "", '\n');
    }
    return true;
}
