/* Puts the report's sections in order and embeds the pictures. */
#include "report/report.h"

#include "analysis/kernel/summary_points.h"
#include "plots/summary.h"
#include "report/document.h"
#include "suites/suites.h"

typedef void MachinePart(GString *page, const Machine *machine);

static GString *begin_page(const Report *report)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < report->count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", report->machines[i]->name);
    GString *page = document_begin(names->str);
    g_string_append(page, "<nav><a href=\"#charts\">Charts</a><a href=\"#figures\">Figures</a>"
                          "<a href=\"#topology\">Topology</a><a href=\"#method\">Method</a>"
                          "<a href=\"#provenance\">Provenance</a></nav>\n");
    return page;
}

/* A summary's first table says what the machine is. */
static void add_overview(GString *page, const Machine *machine)
{
    g_autoptr(Summary) summary = headline_of(machine);
    const Table *heading = summary->tables->pdata[0];
    for (guint i = 0; i < heading->sentences->len; i++)
        html_add(page, "<p>%s</p>\n", (const char *)heading->sentences->pdata[i]);
    if (machine->partial)
        g_string_append(page,
                        "<p class=\"warnings\">This is a partial run: a suite stopped before its end.</p>\n");
    for (guint i = 1; i < summary->tables->len; i++)
        html_add_table(page, summary->tables->pdata[i],
                       summary->tables->pdata[i] == summary->warnings ? "warnings" : "block");
}

static void add_figures(GString *page, const Machine *machine)
{
    g_autoptr(Summary) summary = summary_of(machine);
    /* The overview has the notes. */
    if (summary->warnings)
        g_ptr_array_remove_range(summary->warnings->sentences, 0, machine->notes->len);
    for (guint i = 1; i < summary->tables->len; i++)
        html_add_table(page, summary->tables->pdata[i],
                       summary->tables->pdata[i] == summary->warnings ? "warnings" : "block");
}

static void add_section(GString *page, const Report *report, const char *title, MachinePart *add_part)
{
    g_autofree char *id = g_ascii_strdown(title, -1);
    html_add(page, "<section id=\"%s\">\n<h2>%s</h2>\n", id, title);
    for (guint i = 0; i < report->count; i++) {
        if (report->count > 1)
            html_add(page, "<h3>%s</h3>\n", report->machines[i]->name);
        add_part(page, report->machines[i]);
    }
    g_string_append(page, "</section>\n");
}

static void add_points(GString *page, const Report *report)
{
    g_string_append(page, "<section id=\"points\">\n<h2>Application points</h2>\n");
    for (guint i = 0; i < report->count; i++) {
        g_autoptr(Roofline) roofline =
            points_roofline(report->points, report->machines[i], &report->choice, NULL);
        g_autoptr(Table) table = roofline ? summary_points(report->points, roofline) : NULL;
        if (table)
            html_add_table(page, table, "long");
    }
    g_string_append(page, "</section>\n");
}

/* The page's own drawing has every roofline. Where no script runs, the first picture of one stands in. */
static bool add_roofline(GString *page, const Report *report, GError **error)
{
    report_add_roofline(page, report);
    for (guint i = 0; report->pictures && i < report->charts->len; i++) {
        if (!((const Chart *)report->charts->pdata[i])->is_roofline)
            continue;
        g_string_append(page, "<noscript><h2>Roofline</h2>\n");
        if (!document_add_picture(page, report->charts->pdata[i], report->pictures, error))
            return false;
        g_string_append(page, "</noscript>\n");
        break;
    }
    return true;
}

static bool add_charts(GString *page, const Report *report, GError **error)
{
    g_string_append(page, "<section id=\"charts\">\n<h2>Charts</h2>\n");
    guint others = 0;
    for (guint i = 0; i < report->charts->len; i++)
        others += !((const Chart *)report->charts->pdata[i])->is_roofline;
    if (others == 0)
        html_add(page, "<p>There are no data for %s chart.</p>\n", report->charts->len ? "another" : "a");
    if (report->count > MOST_CHARTED_MACHINES)
        html_add(page,
                 "<p>The headline figures of all %u machines come first, and then the charts of %s. A report "
                 "on up to %d machines has the charts of each.</p>\n",
                 report->count, report->machines[0]->name, MOST_CHARTED_MACHINES);
    if (report->charts->len > 0 && !report->pictures)
        g_string_append(page, "<p>The pictures are missing because gnuplot was not installed. Where it is, "
                              "<code>rafter report</code> makes this page with them.</p>\n");
    for (guint i = 0; report->pictures && i < report->charts->len; i++)
        if (!((const Chart *)report->charts->pdata[i])->is_roofline &&
            !document_add_picture(page, report->charts->pdata[i], report->pictures, error))
            return false;
    g_string_append(page, "</section>\n");
    return true;
}

bool report_write(const Report *report, const char *path, GError **error)
{
    g_autoptr(GString) page = begin_page(report);
    add_section(page, report, "Overview", add_overview);
    if (!add_roofline(page, report, error))
        return false;
    if (report->points)
        add_points(page, report);
    if (!add_charts(page, report, error))
        return false;
    add_section(page, report, "Figures", add_figures);
    add_section(page, report, "Topology", report_add_topology);
    report_add_method(page, report);
    add_section(page, report, "Provenance", report_add_provenance);
    return document_write(page, path, error);
}
