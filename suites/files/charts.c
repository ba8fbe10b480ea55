/* The files suite's charts: bandwidth by transfer size and by writers, and by Lustre's stripes. */
#include <string.h>

#include "plots/lines.h"
#include "suites/files/parts.h"

enum { PANEL_TICKS = 6 };

static Lines begin_panel(Chart *chart, const char *label, Unit unit)
{
    Lines lines =
        lines_begin(chart, (Axis){.label = label, .unit = unit, .log = true, .most_ticks = PANEL_TICKS},
                    (Axis){.label = "Bandwidth", .unit = UNIT_BYTES_PER_SECOND});
    lines.key_below = true;
    return lines;
}

static Text place_of(const Machine *machine)
{
    const char *folder = facts_text(machine->hardware, "files.folder"),
               *system = facts_text(machine->hardware, "files.system");
    bool is_memory = g_strcmp0(facts_text(machine->hardware, "files.access"), ACCESS_MEMORY) == 0;
    return text_of("%s (%s%s) on %s", folder ? folder : "a folder", system ? system : "of unknown type",
                   is_memory ? ", in memory" : "", machine->name);
}

/* A direction keeps its colour in both panels, and one writer's curve is dashed. */
static void add_sizes(Lines *lines, const Machine *machine, int direction)
{
    const FilesName *name = &files_directions[direction];
    Key stem = key_of("files.%s.sizes@", name->word);
    for (guint i = 0; i < machine->curves->len; i++) {
        const Curve *curve = machine->curves->pdata[i];
        if (!g_str_has_prefix(curve->key, stem.text))
            continue;
        Text writers = key_qualifier(curve->key, "threads");
        bool is_alone = g_str_equal(writers.text, "1");
        lines_add(lines, curve,
                  text_of("%s, %s thread%s", name->label, writers.text, is_alone ? "" : "s").text,
                  is_alone ? STROKE_DASHED_LINE : STROKE_MARKED_LINE, direction);
    }
}

static void add_bandwidths(const Machine *machine, GPtrArray *charts)
{
    g_autoptr(Chart) chart = chart_new("files", text_of("Files in %s", place_of(machine).text).text,
                                       "One node's sequential reads and writes, with a file for each thread "
                                       "and the flush counted. Each point is "
                                       "the median sample.");
    chart_begin_panels(chart, 2);
    /* Keeps the label clear of the key. */
    chart_command(chart, "set xlabel offset 0, 0.4");
    Lines sizes = begin_panel(chart, "Transfer size", UNIT_BYTES),
          writers = begin_panel(chart, "Threads", UNIT_COUNT);
    for (int i = 0; files_directions[i].word; i++) {
        const FilesName *name = &files_directions[i];
        add_sizes(&sizes, machine, i);
        lines_add(&writers, machine_curve(machine, key_of("files.%s.writers", name->word)), name->label,
                  STROKE_MARKED_LINE, i);
        doubts_add_figure(chart->doubts, machine_figure(machine, key_of("files.%s.bandwidth", name->word)));
    }
    const char *system = facts_text(machine->hardware, "files.system");
    Text subject = text_of("Files%s%s", system ? " on " : "", system ? system : "");
    bool has_sizes = lines_end(&sizes, text_of("%s: by transfer size", subject.text).text);
    bool has_writers = lines_end(&writers, text_of("%s: by number of threads", subject.text).text);
    chart_end_panels(chart);
    if (has_sizes || has_writers)
        g_ptr_array_add(charts, g_steal_pointer(&chart));
}

static void add_stripes(const Machine *machine, GPtrArray *charts)
{
    static const char stem[] = "files.stripes.";
    Text title = text_of("Stripes in %s", place_of(machine).text);
    g_autoptr(Chart) chart =
        chart_new("files-stripes", title.text,
                  "All ranks' collective writes to one shared file, for each size of stripe.");
    Lines lines = begin_panel(chart, "Stripe count", UNIT_COUNT);
    lines.key_below = false;
    lines.x.most_ticks = 0;
    for (guint i = 0, style = 0; i < machine->curves->len; i++) {
        const Curve *curve = machine->curves->pdata[i];
        if (g_str_has_prefix(curve->key, stem))
            lines_add(&lines, curve,
                      quantity_text(g_ascii_strtod(curve->key + strlen(stem), NULL), UNIT_BYTES).text,
                      STROKE_MARKED_LINE, (int)style++);
    }
    doubts_add_figure(chart->doubts, machine_figure(machine, key_of("files.stripe.bandwidth")));
    if (lines_end(&lines, title.text))
        g_ptr_array_add(charts, g_steal_pointer(&chart));
}

void files_draw(const Machine *machine, GPtrArray *charts)
{
    add_bandwidths(machine, charts);
    add_stripes(machine, charts);
}
