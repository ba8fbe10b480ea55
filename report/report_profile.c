/* The conclusion first, then the charts, the tables and the method. */
#include "report/report_profile.h"

#include "analysis/profile/summary_profile.h"
#include "report/document.h"

static const Detail in_the_report = {0.001, 60, 60};

static const char method[] = "Times are samples of each thread's CPU time in a native run. In a second run a "
                             "translator copies the program's "
                             "code as it is reached and counts each block, which gives flops and the bytes "
                             "loaded and stored. Additions, "
                             "subtractions, multiplications, divisions and square roots are one flop for "
                             "each active lane, and a fused "
                             "multiply-add is two. Bytes beyond L1 come from a model of least-recently-used "
                             "caches that follows one line in "
                             "64; it knows no prefetcher, no conflicts and no sharing between cores. "
                             "Attainable times are those of Rafter's own "
                             "kernels on this machine with the same mix of reads and writes, so a loop that "
                             "waits on latency may never reach them.";

bool report_profile_write(const Report *report, const Profile *profile, const char *path, GError **error)
{
    g_autoptr(GString) page = document_begin(text_of("%s", profile->command).text);
    g_autoptr(GPtrArray) tables = summary_profile(profile, in_the_report);
    html_add(page, "<section id=\"overview\">\n<p>Profiled against %s.</p>\n", report->machines[0]->name);
    html_add_table(page, tables->pdata[tables->len - 1], "block");
    for (guint i = 0; report->pictures && i < report->charts->len; i++)
        if (!document_add_picture(page, report->charts->pdata[i], report->pictures, error))
            return false;
    g_string_append(page, "</section>\n<section id=\"functions\">\n<h2>Functions</h2>\n");
    for (guint i = 0; i + 1 < tables->len; i++)
        html_add_table(page, tables->pdata[i], "block");
    g_string_append(page, "</section>\n");
    if (report->points)
        report_add_roofline(page, report);
    html_add(page, "<section id=\"method\">\n<h2>Method</h2>\n<p>%s</p>\n</section>\n", method);
    return document_write(page, path, error);
}
