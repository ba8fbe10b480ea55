/* Escaping, and tables as HTML. */
#include "report/html.h"

#include <string.h>

void html_add(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    /* GLib writes most control characters as numbered references, which HTML forbids as well. */
    if (strstr(text, "&#x") || strpbrk(text, "\v\f\xC2\xEF")) {
        g_autoptr(GRegex) forbidden =
            g_regex_new("&#x[0-9a-f]+;|[\\x0B\\x0C\\x85\\x{FFFE}\\x{FFFF}]", 0, 0, NULL);
        g_autofree char *valid = g_utf8_make_valid(text, -1);
        g_free(text);
        text = g_regex_replace_literal(forbidden, valid, -1, 0, " ", 0, NULL);
    }
    g_string_append(page, text);
}

static void add_rows(GString *page, const Table *table)
{
    g_autofree bool *is_used = g_new0(bool, table_columns(table));
    for (guint column = 0; column < table_columns(table); column++)
        is_used[column] = table_column_is_used(table, column);
    g_string_append(page, "<div class=\"scroll\"><table>\n<thead>");
    for (guint row = 0; row < table->rows->len; row++) {
        const char *tag = row == 0 ? "th" : "td";
        g_string_append(page, "<tr>");
        for (guint column = 0; column < table_columns(table); column++)
            if (is_used[column])
                html_add(page,
                         table_aligns_right(table, column) ? "<%s class=\"number\">%s</%s>" : "<%s>%s</%s>",
                         tag, table_text(table, row, column), tag);
        g_string_append(page, row == 0 ? "</tr></thead>\n" : "</tr>\n");
    }
    g_string_append(page, "</table></div>\n");
}

void html_add_table(GString *page, const Table *table, const char *style)
{
    if (table_is_empty(table))
        return;
    html_add(page, "<div class=\"%s\"><h4>%s</h4>\n", style, table->title);
    if (table->rows->len > 1)
        add_rows(page, table);
    for (guint i = 0; i < table->sentences->len; i++)
        html_add(page, "<p>%s</p>\n", (const char *)table->sentences->pdata[i]);
    g_string_append(page, "</div>\n");
}
