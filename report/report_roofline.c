/* The markup and data that page/roofline.js draws the interactive roofline from. */
#include <math.h>

#include "base/json.h"
#include "plots/chart.h"
#include "report/page/files.h"
#include "report/sections.h"

#define CEILING_COLOUR "#222222"

static const char markup[] =
    "<section id=\"interactive\" hidden>\n<h2>Roofline</h2>\n"
    "<div id=\"canvas\"><svg id=\"drawing\" role=\"img\" aria-label=\"Interactive roofline\"></svg>"
    "<div id=\"tip\" hidden></div><p id=\"key\"></p></div>\n"
    "<p class=\"hint\">Point at or tap a line or a mark for its values. Tick the roofs to show.</p>\n"
    "<div id=\"switches\"></div>\n"
    "<form id=\"add-point\"><fieldset><legend>Add a point</legend>\n"
    "<label>Name<input id=\"point-name\" maxlength=\"80\"></label>\n"
    "<label>Intensity (flop/B)<input id=\"point-intensity\" type=\"number\" step=\"any\" min=\"1e-9\" "
    "max=\"1e9\" required></label>\n"
    "<label>GFLOP/s<input id=\"point-rate\" type=\"number\" step=\"any\" min=\"1e-9\" max=\"1e12\" "
    "required></label>\n"
    "<button>Add</button></fieldset></form>\n<ul id=\"added\"></ul>\n</section>\n";

typedef struct {
    const char *colour;             /* of all its roofs; NULL gives each level its own */
    bool shows_chosen, shows_usual; /* at first */
} Look;

static const char *level_colour(const Roofline *roofline, const Roof *level)
{
    return chart_colour((int)(level - &g_array_index(roofline->levels, Roof, 0)));
}

static bool has_roof(const GArray *roofs, const Roof *roof)
{
    for (guint i = 0; i < roofs->len; i++)
        if (g_array_index(roofs, Roof, i).figure == roof->figure)
            return true;
    return false;
}

/* `listed` is NULL for the roofline that the points are held against, and else that one's ceilings. */
static void add_roofs(json_t *list, const Roofline *roofline, const GArray *roofs, Look look,
                      const GArray *listed)
{
    for (guint i = 0; i < roofs->len; i++) {
        const Roof *roof = &g_array_index(roofs, Roof, i);
        if (listed && has_roof(listed, roof))
            continue;
        bool is_chosen = !listed && (roof == roofline->ceiling || roof == roofline->level ||
                                     (roofs == roofline->ceilings && ceiling_is_added(roof, roofline)));
        bool is_usual = roofs == roofline->levels ? !roof->is_link : roofline_is_main_ceiling(roofline, roof);
        const char *own_colour = roofs == roofline->levels ? level_colour(roofline, roof) : CEILING_COLOUR;
        Verdict verdict = roof->figure->verdict;
        Text text = text_of("%s%s", quantity_text(roof->value, roof->figure->unit).text,
                            verdict > VERDICT_STABLE ? text_of(" (%s)", verdict_names[verdict]).text : "");
        json_array_append_new(list, json_pack("{ss ss sf ss sb sb}", "label", roof->label.text, "text",
                                              text.text, "value", roof->value, "colour",
                                              look.colour ? look.colour : own_colour, "shown",
                                              is_chosen ? look.shows_chosen : look.shows_usual && is_usual,
                                              "chosen", is_chosen));
    }
}

/* The ceilings of the device's other precisions start switched off, unless a point is held against them. */
static json_t *device_to_json(const Roofline *roofline, Look look)
{
    const Machine *machine = roofline->machine;
    json_t *ceilings = json_array(), *levels = json_array();
    add_roofs(ceilings, roofline, roofline->ceilings, look, NULL);
    add_roofs(levels, roofline, roofline->levels, look, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(seen, g_strdup(roofline->precision.text));
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text precision = key_word(figure->key, 1);
        if (!figure_is(figure, KEY_CEILING) || !g_hash_table_add(seen, g_strdup(precision.text)))
            continue;
        RoofChoice choice = {.device = roofline->device.text, .precision = precision.text};
        g_autoptr(Roofline) other = roofline_new(machine, &choice, NULL);
        if (other)
            add_roofs(ceilings, other, other->ceilings, (Look){.colour = look.colour}, roofline->ceilings);
    }
    return json_pack("{ss so so}", "title", chart_subject(machine, roofline->device.text, 0).text, "ceilings",
                     ceilings, "levels", levels);
}

static void add_other_devices(json_t *devices, const Machine *machine, const char *known)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(seen, g_strdup(known));
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text device = key_word(figure->key, 0), precision = key_word(figure->key, 1);
        if (!figure_is(figure, KEY_CEILING) || !g_hash_table_add(seen, g_strdup(device.text)))
            continue;
        g_autoptr(Roofline) roofline =
            roofline_new(machine, &(RoofChoice){.device = device.text, .precision = precision.text}, NULL);
        Look look = {.colour = chart_colour((int)json_array_size(devices))};
        if (roofline)
            json_array_append_new(devices, device_to_json(roofline, look));
    }
}

/* One mark for each level that a timed point has bytes for. */
static void add_marks(json_t *marks, const Report *report, const Roofline *roofline)
{
    g_auto(GStrv) names = points_short_names(report->points, 60);
    for (guint i = 0; i < points_count(report->points); i++) {
        const AppPoint *point = points_at(report->points, i);
        for (int k = 0; point->rate > 0 && k < point->levels; k++) {
            const Intensity *intensity = &point->intensities[k];
            const Roof *level = intensity_roof(intensity, roofline);
            if (intensity->value > 0 && isfinite(intensity->value))
                json_array_append_new(
                    marks,
                    json_pack("{ss ss ss sf sf sf}", "name", names[i], "level",
                              level ? level->label.text : intensity->level, "colour",
                              level && report->count == 1 ? level_colour(roofline, level) : CEILING_COLOUR,
                              "intensity", intensity->value, "rate", point->rate, "share",
                              point->time_share > 0 ? fmin(point->time_share, 1) : 0));
        }
    }
}

/* A link's roof starts switched on where a mark is held against it. */
static void show_marked_levels(json_t *device, const json_t *marks)
{
    const json_t *levels = json_object_get(device, "levels");
    for (size_t i = 0; i < json_array_size(levels); i++)
        for (size_t k = 0; k < json_array_size(marks); k++)
            if (json_equal(json_object_get(json_array_get(levels, i), "label"),
                           json_object_get(json_array_get(marks, k), "level")))
                json_object_set_new(json_array_get(levels, i), "shown", json_true());
}

/* No "<" may stand in a script element's data, where it could close the element. */
static void add_data(GString *page, const json_t *model)
{
    g_autofree char *text = json_text(model);
    g_auto(GStrv) parts = g_strsplit(text, "<", -1);
    g_autofree char *safe = g_strjoinv("\\u003c", parts);
    g_string_append_printf(page, "<script id=\"roofline-data\" type=\"application/json\">%s</script>\n",
                           safe);
}

void report_add_roofline(GString *page, const Report *report)
{
    json_t *devices = json_array(), *marks = json_array();
    g_autoptr(json_t) model = json_pack("{so so}", "devices", devices, "marks", marks);
    g_autofree Text *shown = g_new0(Text, report->count);
    bool is_alone = report->count == 1;
    for (guint i = 0; i < report->count; i++) {
        g_autoptr(Roofline) roofline =
            points_roofline(report->points, report->machines[i], &report->choice, NULL);
        if (!roofline)
            continue;
        if (json_array_size(devices) == 0)
            add_marks(marks, report, roofline);
        Look look = {is_alone ? NULL : chart_colour((int)json_array_size(devices)), true, is_alone};
        json_array_append_new(devices, device_to_json(roofline, look));
        shown[i] = roofline->device;
    }
    for (guint i = 0; i < report->count; i++)
        add_other_devices(devices, report->machines[i], shown[i].text);
    if (json_array_size(devices) == 0)
        return;
    if (is_alone)
        show_marked_levels(json_array_get(devices, 0), marks);
    g_string_append(page, markup);
    add_data(page, model);
    g_string_append_printf(page, "<script>\n%s</script>\n", page_roofline_js);
}
