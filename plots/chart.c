/* Builds a chart's gnuplot script and data. */
#include "plots/chart.h"

#include <string.h>

Chart *chart_new(const char *name, const char *title, const char *caption)
{
    Chart *chart = g_new(Chart, 1);
    *chart = (Chart){.name = g_strdup(name),
                     .title = g_strdup(title),
                     .caption = g_strdup(caption),
                     .script = g_string_new(NULL),
                     .data = g_string_new(NULL),
                     .doubts = doubts_new(),
                     .width = CHART_WIDTH,
                     .height = CHART_HEIGHT,
                     .font_size = CHART_FONT_SIZE,
                     .text_widening = 1};
    return chart;
}

void chart_free(Chart *chart)
{
    g_free(chart->name);
    g_free(chart->title);
    g_free(chart->caption);
    g_string_free(chart->script, TRUE);
    g_string_free(chart->data, TRUE);
    g_ptr_array_unref(chart->doubts);
    g_clear_pointer(&chart->panels, g_ptr_array_unref);
    g_free(chart);
}

void chart_command(Chart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(chart->script, format, arguments);
    va_end(arguments);
    g_string_append_c(chart->script, '\n');
}

void chart_row(Chart *chart, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(chart->data, format, arguments);
    va_end(arguments);
    g_string_append_c(chart->data, '\n');
}

/* gnuplot runs backquotes and expands @macros before it reads a string, so these go as octal escapes, which
 * it decodes afterwards. It takes a fourth digit into an escape, so one that follows is escaped too. */
Quoted chart_quote_bytes(const char *text)
{
    Quoted quoted;
    size_t length = 0;
    bool is_escaped = false;
    quoted.text[length++] = '"';
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool continues_character = (*at & 0xC0) == 0x80;
        if (length + (continues_character ? 4 : 12) > sizeof quoted.text)
            break;
        is_escaped = *at < ' ' || strchr("\"'`@\\#$", *at) || (is_escaped && g_ascii_isdigit(*at));
        if (is_escaped)
            length += (size_t)g_snprintf(quoted.text + length, 5, "\\%03o", *at);
        else
            quoted.text[length++] = (char)*at;
    }
    g_strlcpy(quoted.text + length, "\"", 2);
    return quoted;
}

Quoted chart_quote(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return chart_quote_bytes(printable);
}

int chart_block(Chart *chart, const char *comment)
{
    g_string_append_printf(chart->data, "%s# %s\n", chart->blocks ? "\n\n" : "", chart_quote(comment).text);
    return chart->blocks++;
}

void chart_fix_margins(Chart *chart, double left, double right, double bottom, double top)
{
    chart_command(chart, "set lmargin at screen %.5f; set rmargin at screen %.5f", left / chart->width,
                  right / chart->width);
    chart_command(chart, "set bmargin at screen %.5f; set tmargin at screen %.5f", bottom / chart->height,
                  top / chart->height);
}

/* Okabe and Ito's palette, without the yellow that fades on white. */
const char *chart_colour(int position)
{
    static const char *const colours[CHART_COLOURS] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                       "#e69f00", "#56b4e9", "#444444"};
    return colours[position % CHART_COLOURS];
}

const char *chart_sign(Verdict verdict)
{
    return verdict == VERDICT_UNRESOLVED ? "‡" : verdict == VERDICT_NOISY ? "†" : "";
}

Text chart_subject(const Machine *machine, const char *device, int threads)
{
    const char *model = facts_text(machine->hardware, key_of("%s.model", device).text);
    g_autoptr(GString) details = g_string_new(model ? model : "");
    if (!model && !g_str_equal(device, "cpu"))
        g_string_append(details, device);
    if (threads > 0 && g_str_equal(device, "cpu"))
        g_string_append_printf(details, "%s%d thread%s", details->len ? ", " : "", threads,
                               threads == 1 ? "" : "s");
    g_autofree char *name = g_utf8_make_valid(text_of("%.80s", machine->name).text, -1);
    g_autofree char *rest = g_utf8_make_valid(text_of("%.120s", details->str).text, -1);
    return details->len ? text_of("%s (%s)", name, rest) : text_of("%s", name);
}
