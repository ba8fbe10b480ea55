/* A report's frame and its embedded pictures. */
#include "report/document.h"

#include <string.h>

#include "base/file.h"
#include "plots/plots_folder.h"
#include "report/page/files.h"

enum { MOST_PICTURE_BYTES = 64 << 20 };

GString *document_begin(const char *subject)
{
    GString *page = g_string_new(NULL);
    html_add(page,
             "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
             "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
             "<title>Rafter report: %s</title>\n",
             subject);
    g_string_append_printf(page, "<style>\n%s</style>\n</head>\n<body>\n", page_report_css);
    html_add(page, "<h1>Rafter report: %s</h1>\n", subject);
    return page;
}

/* As an image, each SVG keeps its own ids, which gnuplot repeats from one chart to the next. */
bool document_add_picture(GString *page, const Chart *chart, const char *folder, GError **error)
{
    g_autofree char *path = plots_folder_path(chart, folder);
    g_autofree char *svg = file_read_text(path, MOST_PICTURE_BYTES, error);
    if (!svg)
        return false;
    g_autofree char *encoded = g_base64_encode((const guchar *)svg, strlen(svg));
    html_add(page,
             "<figure><img alt=\"%s\" width=\"%d\" height=\"%d\" "
             "src=\"data:image/svg+xml;base64,%s\">\n<figcaption>%s</figcaption></figure>\n",
             chart->title, chart->width, chart->height, encoded, chart->caption);
    return true;
}

bool document_write(GString *page, const char *path, GError **error)
{
    g_string_append(page, "</body>\n</html>\n");
    return file_write(path, page->str, page->len, error);
}
