/* Puts the findings first, then the charts, the other tables and the method. */
#include "report/digest.h"

#include "report/document.h"

bool digest_write(const Digest *digest, const char *path, GError **error)
{
    g_autoptr(GString) page = document_begin(digest->subject);
    g_string_append(page, "<nav><a href=\"#findings\">Findings</a><a href=\"#charts\">Charts</a>"
                          "<a href=\"#details\">Details</a><a href=\"#method\">Method</a></nav>\n"
                          "<section id=\"findings\">\n<h2>Findings</h2>\n");
    html_add_table(page, digest->tables->pdata[0], "long");
    g_string_append(page, "</section>\n<section id=\"charts\">\n<h2>Charts</h2>\n");
    if (!digest->pictures)
        g_string_append(page, "<p>The pictures are missing because gnuplot was not installed.</p>\n");
    for (guint i = 0; digest->pictures && i < digest->charts->len; i++)
        if (!document_add_picture(page, digest->charts->pdata[i], digest->pictures, error))
            return false;
    g_string_append(page, "</section>\n<section id=\"details\">\n<h2>Details</h2>\n");
    for (guint i = 1; i < digest->tables->len; i++) {
        const Table *table = digest->tables->pdata[i];
        html_add_table(page, table, table->rows->len > 1 ? "long" : "warnings");
    }
    html_add(page, "</section>\n<section id=\"method\">\n<h2>Method</h2>\n<p>%s</p>\n</section>\n",
             digest->method);
    return document_write(page, path, error);
}
