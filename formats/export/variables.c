/* Names the variables, and comments on each with its unit and verdict. */
#include "formats/export/variables.h"

#include <math.h>

/* Keys can differ in characters that names lack, as the nodes a-1 and a.1 do. Later ones get a number. The
 * set owns the name. */
static const char *unique_name(GHashTable *taken, const char *key, bool *is_renamed)
{
    g_autofree char *word = g_strcanon(g_ascii_strup(key, -1), G_CSET_A_2_Z G_CSET_DIGITS, '_');
    char *name = g_strconcat("RAFTER_", word, NULL);
    guint copy = g_hash_table_size(taken);
    *is_renamed = g_hash_table_contains(taken, name);
    while (g_hash_table_contains(taken, name)) {
        g_free(name);
        name = g_strdup_printf("RAFTER_%s__%u", word, copy++);
    }
    g_hash_table_add(taken, name);
    return name;
}

static void print_remark(Export *job, const ExportRow *row, bool names_key)
{
    g_autofree char *key = text_plain(row->key, "*?\\");
    const Figure *figure = row->figure;
    export_print(job, "%s%s%s", names_key ? key : "", names_key ? ": " : "",
                 row->text ? "text" : unit_names[row->unit]);
    if (figure && figure->counting == COUNTING_TRAFFIC)
        export_print(job, " of traffic");
    if (figure)
        export_print(job, ", %s",
                     figure->verdict ? verdict_names[figure->verdict] : source_names[figure->source]);
}

void variables_print(Export *job, const Language *language)
{
    g_autoptr(GArray) rows = export_rows(job);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const ExportRow *row = &g_array_index(rows, ExportRow, i);
        bool is_renamed = false, has_value = row->text || !isnan(row->number);
        const char *name = unique_name(taken, row->key, &is_renamed);
        if (has_value)
            language->define(job, name, row);
        if (row->figure || is_renamed) {
            export_print(job, "%s%s", has_value ? " " : "", language->comment_start);
            print_remark(job, row, is_renamed || !has_value);
            export_print(job, "%s", language->comment_end);
        }
        export_print(job, "\n");
    }
}
