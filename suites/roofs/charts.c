/* The rooflines, and the sweeps that their levels were fitted from. */

#include <math.h>

#include "plots/bars.h"
#include "plots/lines.h"
#include "plots/roofline/chart_roofline.h"
#include "suites/roofs/parts.h"

/* The factor in working set that a level's label covers. */
#define LABEL_SPAN 10

static void add_roofline(const Machine *machine, const char *device, const char *precision, GPtrArray *charts)
{
    g_autoptr(Roofline) roofline =
        roofline_new(machine, &(RoofChoice){.device = device, .precision = precision}, NULL);
    if (!roofline)
        return;
    /* The first one is the run's roofline.svg, whichever device it is of. */
    Text name = charts->len == 0 ? text_of("roofline") : text_of("roofline-%s-%s", device, precision);
    g_ptr_array_add(charts, chart_roofline(roofline, name.text));
}

static bool is_of_sweep(const Curve *curve, const char *device, int position, const char *word,
                        const char *qualifiers)
{
    return g_str_equal(key_word(curve->key, 0).text, device) &&
           g_str_equal(key_word(curve->key, position).text, word) &&
           g_str_equal(key_qualifiers(curve->key), qualifiers);
}

static const Figure *roof_of(const Machine *machine, const Curve *plateau)
{
    return machine_figure(machine, key_of("%s.%s.bandwidth%s", key_word(plateau->key, 0).text,
                                          key_word(plateau->key, 1).text, key_qualifiers(plateau->key)));
}

/* The key's entry for the levels also explains their signs. */
static Text levels_title(const Machine *machine, const char *device, const char *qualifiers)
{
    bool has[VERDICT_UNRESOLVED + 1] = {false};
    for (guint i = 0; i < machine->curves->len; i++) {
        const Curve *curve = machine->curves->pdata[i];
        const Figure *roof =
            is_of_sweep(curve, device, 2, "plateau", qualifiers) ? roof_of(machine, curve) : NULL;
        if (roof)
            has[roof->verdict] = true;
    }
    Text title = text_of("fitted level");
    for (Verdict verdict = VERDICT_NOISY; verdict <= VERDICT_UNRESOLVED; verdict++)
        if (has[verdict])
            title = text_of("%s, %s %s", title.text, chart_sign(verdict), verdict_names[verdict]);
    return title;
}

/* Draws a level's roof over the sizes that it came from. Returns its thread count. */
static int add_level(Lines *lines, const Machine *machine, const Curve *plateau, const char *title)
{
    const Figure *roof = roof_of(machine, plateau);
    if (!roof || plateau->points->len != 2 || !(roof->value > 0) || !(curve_point(plateau, 0).x > 0))
        return 0;
    doubts_add_figure(lines->chart->doubts, roof);
    lines_add(lines, plateau, title, STROKE_HEAVY_LINE, -1);
    axis_include(&lines->y, roof->value * 1.25);
    Text text = text_of("%s: %s%s", roof_word_label(key_word(plateau->key, 1).text).text,
                        quantity_text(roof->value, UNIT_BYTES_PER_SECOND).text, chart_sign(roof->verdict));
    /* The label starts where the plateau does, because the curves fall towards it from the left. */
    axis_include(&lines->x, curve_point(plateau, 0).x * LABEL_SPAN);
    lines_note(lines, (Point){curve_point(plateau, 0).x, roof->value}, curve_point(plateau, 1).x, text.text);
    return roof->threads;
}

static void add_sweep(const Machine *machine, const char *device, const char *qualifiers, GPtrArray *charts)
{
    g_autoptr(Chart) chart = chart_new(text_of("bandwidth-%s%s", device, qualifiers).text, "",
                                       "Each kernel's best sample at each working set, in named bytes. A "
                                       "level's roof is the highest kernel's median "
                                       "over the sizes under the black bar.");
    Lines lines = lines_begin(chart, (Axis){.label = "Working set", .unit = UNIT_BYTES, .log = true},
                              (Axis){.label = "Bandwidth", .unit = UNIT_BYTES_PER_SECOND, .log = true});
    Text title = levels_title(machine, device, qualifiers);
    int kernels = 0, levels = 0, threads = 0;
    for (guint i = 0; i < machine->curves->len; i++) {
        const Curve *curve = machine->curves->pdata[i];
        if (is_of_sweep(curve, device, 1, "sweep", qualifiers))
            lines_add(&lines, curve, key_word(curve->key, 2).text, STROKE_MARKED_LINE, kernels++);
        if (is_of_sweep(curve, device, 2, "plateau", qualifiers))
            threads = add_level(&lines, machine, curve, levels++ == 0 ? title.text : NULL);
    }
    Text core = key_qualifier(qualifiers, "core");
    g_free(chart->title);
    chart->title = g_strdup_printf("Bandwidth of %s%s%s%s", chart_subject(machine, device, threads).text,
                                   core.text[0] ? ", " : "", core.text, core.text[0] ? " cores" : "");
    if (lines_end(&lines, chart->title))
        g_ptr_array_add(charts, g_steal_pointer(&chart));
}

/* Only for a machine with a narrow type's peak. */
static void add_peaks(const Machine *machine, GPtrArray *charts)
{
    static const char *const types[] = {"fp64", "fp32", "bf16", "fp16", "int8"};
    const Figure *narrow = NULL;
    for (size_t i = 2; i < G_N_ELEMENTS(types) && !narrow; i++)
        narrow = machine_figure(machine, key_of("cpu.%s.peak", types[i]));
    if (!narrow)
        return;
    Text title = text_of("Peak by type on %s", chart_subject(machine, "cpu", narrow->threads).text);
    g_autoptr(Chart) chart = chart_new(
        "peaks-cpu", title.text,
        "The highest rate in each type, at two operations per multiply-add. INT8's are integer operations.");
    Bars bars = bars_begin(title.text, (Axis){.label = "Peak", .unit = UNIT_FLOPS_PER_SECOND});
    int crews = narrow->threads > 1 ? 2 : 1;
    for (int crew = 0; crew < crews; crew++)
        bars_name(bars.members, "%s", crew ? "one thread" : "all threads");
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (!machine_figure(machine, key_of("cpu.%s.peak", types[i])))
            continue;
        bars_name(bars.groups, "%s", roof_word_label(types[i]).text);
        for (int crew = 0; crew < crews; crew++) {
            const Figure *peak =
                machine_figure(machine, key_of("cpu.%s.peak%s", types[i], crew ? "@threads=1" : ""));
            double value = peak ? peak->value : NAN;
            g_array_append_val(bars.values, value);
            doubts_add_figure(chart->doubts, peak);
        }
    }
    if (bars_end(&bars, chart))
        g_ptr_array_add(charts, g_steal_pointer(&chart));
}

void roofs_draw(const Machine *machine, GPtrArray *charts)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_roofline(machine, "cpu", "fp64", charts);
    g_hash_table_add(seen, g_strdup("cpu.fp64"));
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text device = key_word(figure->key, 0), precision = key_word(figure->key, 1);
        if (figure_is(figure, KEY_CEILING) && g_str_has_prefix(precision.text, "fp") &&
            g_hash_table_add(seen, g_strdup_printf("%s.%s", device.text, precision.text)))
            add_roofline(machine, device.text, precision.text, charts);
    }
    for (guint i = 0; i < machine->curves->len; i++) {
        const char *key = ((const Curve *)machine->curves->pdata[i])->key;
        Text device = key_word(key, 0);
        if (g_str_equal(key_word(key, 1).text, "sweep") &&
            g_hash_table_add(seen, g_strdup_printf("sweep %s%s", device.text, key_qualifiers(key))))
            add_sweep(machine, device.text, key_qualifiers(key), charts);
    }
    add_peaks(machine, charts);
}
