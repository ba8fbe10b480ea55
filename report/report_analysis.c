/* Puts a study's tables and pictures on one page. */
#include "report/report_analysis.h"

#include "base/text.h"
#include "report/document.h"

/* The page stays under 10 MB however many inputs it has, with room for their tables. */
enum { REPORTED_ROWS = 33, MOST_PAGE_BYTES = 8 << 20 };

static bool add_pictures(GString *page, const GPtrArray *charts, const char *pictures, GError **error)
{
    for (guint i = 0; pictures && i < charts->len; i++) {
        const Chart *chart = charts->pdata[i];
        size_t before = page->len;
        if (!document_add_picture(page, chart, pictures, error))
            return false;
        if (page->len > MOST_PAGE_BYTES)
            html_add(g_string_truncate(page, before),
                     "<p class=\"hint\">%s: see plots/%s.svg, which this page has no room for.</p>\n",
                     chart->title, chart->name);
    }
    return true;
}

static void add_tables(GString *page, const GPtrArray *tables, guint from)
{
    for (guint i = from; i < tables->len; i++)
        html_add_table(page, tables->pdata[i], "block");
}

static bool add_comparison(GString *page, const Study *study, const GPtrArray *charts, const char *pictures,
                           GError **error)
{
    g_string_append(page, "<nav>");
    for (guint i = 0; i < study->analyses->len; i++)
        html_add(page, "<a href=\"#run%u\">%s</a>\n", i + 1,
                 ((const Analysis *)study->analyses->pdata[i])->name);
    g_string_append(page, "</nav>\n");
    add_tables(page, study->tables, 0);
    return add_pictures(page, charts, pictures, error);
}

bool report_analysis_write(const Study *study, const GPtrArray *charts, const char *pictures,
                           const char *path, GError **error)
{
    guint count = study->analyses->len;
    const Analysis *first = study->analyses->pdata[0];
    g_autoptr(GString) page =
        document_begin(count > 1 ? text_of("%s and %u more", first->name, count - 1).text : first->name);
    g_string_append(page, "<style>td { white-space: pre-wrap; }</style>\n");
    if (!pictures)
        g_string_append(page,
                        "<p class=\"hint\">There are no pictures, because gnuplot is not installed.</p>\n");
    if (count > 1 && !add_comparison(page, study, charts->pdata[count], pictures, error))
        return false;
    for (guint i = 0; i < count; i++) {
        const Analysis *analysis = study->analyses->pdata[i];
        g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
        analysis_add_tables(analysis, REPORTED_ROWS, tables);
        if (count > 1)
            html_add(page, "<h2 id=\"run%u\">%s</h2>\n", i + 1, analysis->name);
        html_add_table(page, tables->pdata[0], analysis->traffic->is_partial ? "warnings" : "block");
        if ((count == 1 && !add_pictures(page, charts->pdata[count], pictures, error)) ||
            !add_pictures(page, charts->pdata[i], pictures, error))
            return false;
        add_tables(page, tables, 1);
    }
    return document_write(page, path, error);
}
