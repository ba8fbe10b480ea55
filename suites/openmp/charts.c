/* The openmp suite's charts: costs against threads, and the schedules against chunk size. */
#include "drivers/openmp/settings.h"
#include "plots/lines.h"
#include "suites/openmp/parts.h"

static Lines begin_costs(Chart *chart, const char *across)
{
    Lines lines = lines_begin(chart, (Axis){.label = across, .unit = UNIT_COUNT, .log = true},
                              (Axis){.label = "Cost", .unit = UNIT_SECONDS, .log = true});
    lines.key_below = true;
    return lines;
}

static void add_costs(Lines *lines, const Machine *machine, Key key, const char *label, int style)
{
    doubts_add_figure(lines->chart->doubts, machine_figure(machine, key));
    lines_add(lines, machine_curve(machine, key), label, STROKE_MARKED_LINE, style);
}

static bool draw_families(Chart *chart, const Machine *machine, ConstructFamily first, ConstructFamily last,
                          const char *title)
{
    Lines lines = begin_costs(chart, "Threads");
    int style = 0;
    for (const ShownConstruct *construct = shown_constructs; construct->name; construct++)
        if (construct->family >= first && construct->family <= last)
            add_costs(&lines, machine, key_of("openmp.%s", construct->name), construct->label, style++);
    return lines_end(&lines, title);
}

static bool draw_constructs(Chart *chart, const Machine *machine)
{
    chart_begin_panels(chart, 2);
    bool drawn = draw_families(chart, machine, FAMILY_REGIONS, FAMILY_REGIONS, chart->title);
    draw_families(chart, machine, FAMILY_EXCLUSION, FAMILY_TASKS, "Mutual exclusion and tasks");
    chart_end_panels(chart);
    return drawn;
}

static bool draw_schedule_panel(Chart *chart, const Machine *machine, const char *across, const char *ending,
                                const char *title)
{
    Lines lines = begin_costs(chart, across);
    for (int i = 0; schedule_names[i]; i++)
        add_costs(&lines, machine, key_of("openmp.%s%s", schedule_names[i], ending), schedule_names[i], i);
    return lines_end(&lines, title);
}

static bool draw_schedules(Chart *chart, const Machine *machine)
{
    chart_begin_panels(chart, 2);
    bool drawn = draw_schedule_panel(chart, machine, "Chunk size", "", chart->title);
    draw_schedule_panel(chart, machine, "Threads", ".chunk1", "With chunks of 1");
    chart_end_panels(chart);
    return drawn;
}

void openmp_draw(const Machine *machine, GPtrArray *charts)
{
    const Figure *barrier = machine_figure(machine, key_of("openmp.barrier"));
    const char *named = facts_text(machine->hardware, "openmp.runtime"), *runtime = named ? named : "OpenMP";
    Text subject = chart_subject(machine, "cpu", barrier ? barrier->threads : 0);
    g_autoptr(Chart) costs = chart_new(
        "openmp", text_of("OpenMP on %s", subject.text).text,
        text_of("What one construct costs on %s, with the work inside it subtracted.", runtime).text);
    g_autoptr(Chart) schedules =
        chart_new("openmp-schedules", text_of("Schedules on %s", subject.text).text,
                  text_of("What a loop of %d short iterations per thread costs on %s, with its barrier.",
                          SCHEDULED_PER_THREAD, runtime)
                      .text);
    if (draw_constructs(costs, machine))
        g_ptr_array_add(charts, g_steal_pointer(&costs));
    if (draw_schedules(schedules, machine))
        g_ptr_array_add(charts, g_steal_pointer(&schedules));
}
