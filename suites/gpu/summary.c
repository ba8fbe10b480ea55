/* The GPU suite's summary: per device its roofs beside their limits, its transfers and its memory study. */
#include <math.h>

#include "model/roofline.h"
#include "suites/gpu/gpu.h"
#include "suites/gpu/parts.h"

static const Figure *figure_at(const Summary *summary, const char *device, const char *name)
{
    return machine_figure(summary->machine, key_of("%s.%s", device, name));
}

static void add_limit_cells(Table *table, const Figure *figure)
{
    double limit = figure->limit > 0 ? figure->limit : NAN;
    table_cell(table, "%s", quantity_text(limit, figure->unit).text);
    table_cell(table, "%s", quantity_text(figure->value / limit, UNIT_RATIO).text);
}

static void add_row(Summary *summary, Table *table, const char *label, const Figure *figure)
{
    if (!figure)
        return;
    table_row(table, "%s", label);
    summary_value(table, figure);
    add_limit_cells(table, figure);
    summary_value(table, machine_figure(summary->machine, key_of("%s.share", figure->key)));
    summary_trust(summary, table, text_of("%s %s", key_word(figure->key, 0).text, label).text, figure);
    table_cell(table, "%s", figure->kernel ? figure->kernel : "");
}

static void add_ceilings(Summary *summary, Table *table, const char *device)
{
    static const char *const precisions[] = {"fp64", "fp32", "tf32", "fp16"};
    static const char *const ceilings[] = {"peak", "fma", "nofma", "tensor"};
    for (size_t p = 0; p < G_N_ELEMENTS(precisions); p++)
        for (size_t c = 0; c < G_N_ELEMENTS(ceilings); c++) {
            const Figure *figure =
                figure_at(summary, device, key_of("%s.%s", precisions[p], ceilings[c]).text);
            const Figure *fused = figure_at(summary, device, key_of("%s.fma", precisions[p]).text);
            const Figure *tf32 = figure_at(summary, device, "tf32.tensor");
            const Figure *twin = c == 0 ? fused : g_str_equal(precisions[p], "fp32") ? tf32 : NULL;
            if (!figure || (twin && twin->value == figure->value))
                continue;
            Text label =
                text_of("%s %s", roof_word_label(precisions[p]).text, roof_word_label(ceilings[c]).text);
            add_row(summary, table, figure->label ? figure->label : label.text, figure);
        }
}

static void add_roofs(Summary *summary, const char *device)
{
    static const GpuWord others[] = {{"streams19.copy", "2x19-stream copy"},
                                     {"memcpy.d2d", "Driver's copy"},
                                     {"launch.latency", "Launch and wait"},
                                     {"launch.interval", "Launch in a queue"}};
    const Machine *machine = summary->machine;
    const char *model = facts_text(machine->hardware, key_of("%s.model", device).text);
    g_autofree char *title =
        g_strdup_printf("Roofs of %s%s%s", device, model ? ": " : "", model ? model : "");
    Table *table =
        summary_table(summary, title, "roof|>value|>limit|>of limit|>at its clock|>range|verdict|kernel");
    add_ceilings(summary, table, device);
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text level = key_word(figure->key, 1);
        if (figure_is(figure, KEY_LEVEL) && g_str_equal(key_word(figure->key, 0).text, device) &&
            !key_qualifiers(figure->key)[0])
            add_row(summary, table, figure->label ? figure->label : roof_word_label(level.text).text, figure);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        add_row(summary, table, others[i].label, figure_at(summary, device, others[i].name));
    double clock = machine_value(machine, key_of("%s.clock", device));
    if (clock > 0)
        table_sentence(
            table,
            "The clock under load is %s. Limits follow from the device's attributes at its highest "
            "clock; \"at its clock\" is the share of the limit at the clock that the kernel saw.",
            quantity_text(clock, UNIT_HERTZ).text);
    g_autoptr(Roofline) roofline = roofline_new(machine, &(RoofChoice){.device = device}, NULL);
    if (roofline)
        table_sentence(
            table,
            "Ridge point: a kernel whose data is in %s needs %s flop per byte to reach the %s ceiling.",
            roofline->level->label.text, number_text(roofline_ridge_point(roofline)).text,
            roofline->ceiling->label.text);
}

static void add_transfers(Summary *summary, const char *device)
{
    Table *table = summary_table(summary, text_of("Transfers of %s", device).text,
                                 "transfer|>latency|>bandwidth|>limit|>of limit|>range|verdict");
    for (int m = 0; m < GPU_HOST_MEMORIES; m++)
        for (int d = 0; d < GPU_DIRECTIONS; d++) {
            Key stem = key_of("%s.%s.%s", device, gpu_directions[d].name, gpu_host_memories[m].name);
            Text label = text_of("%s, %s", gpu_directions[d].label, gpu_host_memories[m].label);
            const Figure *bandwidth = machine_figure(summary->machine, key_of("%s.bandwidth", stem.text));
            if (!bandwidth)
                continue;
            table_row(table, "%s", label.text);
            summary_value(table, machine_figure(summary->machine, key_of("%s.latency", stem.text)));
            summary_value(table, bandwidth);
            add_limit_cells(table, bandwidth);
            summary_trust(
                summary, table,
                text_of("%s %s (%s)", device, gpu_directions[d].label, gpu_host_memories[m].label).text,
                bandwidth);
        }
}

static void state_break_even(const Machine *machine, Table *table, const StudyGrid *grid)
{
    const Figure *reuse = machine_figure(machine, key_of("%s.study.break_even", grid->device));
    QuantityText size =
        quantity_text(machine_value(machine, key_of("%s.study.break_even_size", grid->device)), UNIT_BYTES);
    if (!reuse)
        table_sentence(
            table, "Too few cells have both zero-copy and page-locked copies to give a break-even reuse.");
    else if (isnan(reuse->value))
        table_sentence(
            table, "Break-even: none at %s, where zero-copy still beats page-locked copies at %.0f reuses.",
            size.text, g_array_index(grid->reuses, double, grid->reuses->len - 1));
    else if (reuse->value <= 1)
        table_sentence(table, "Break-even: at %s, page-locked copies beat zero-copy from the first use on.",
                       size.text);
    else
        table_sentence(table, "Break-even: at %s, page-locked copies beat zero-copy from %.0f reuses on.",
                       size.text, reuse->value);
}

/* At the most reuses for which the mode and its yardstick were both measured. */
static void compare_modes(Table *table, const StudyGrid *grid, double size)
{
    bool has_zero_copy = false, has_unified = false;
    for (guint r = grid->reuses->len; r-- > 1;) {
        double reuse = g_array_index(grid->reuses, double, r), least = g_array_index(grid->reuses, double, 0);
        double gain = study_bandwidth(grid, STUDY_ZERO_COPY, size, reuse) /
                      study_bandwidth(grid, STUDY_ZERO_COPY, size, least);
        double share = study_bandwidth(grid, STUDY_UNIFIED, size, reuse) /
                       study_bandwidth(grid, STUDY_PINNED, size, reuse);
        if (gain > 0 && !has_zero_copy)
            table_sentence(table, "At %.0f reuses zero-copy is %s times as fast as at %.0f.", reuse,
                           number_text(gain).text, least);
        if (share > 0 && !has_unified)
            table_sentence(
                table, "At %.0f reuses unified memory on demand has %s of the speed of page-locked copies.",
                reuse, quantity_text(share, UNIT_RATIO).text);
        has_zero_copy = has_zero_copy || gain > 0;
        has_unified = has_unified || share > 0;
    }
}

static void add_study(Summary *summary, const char *device)
{
    g_auto(StudyGrid) grid = study_grid(summary->machine, device);
    double size = machine_value(summary->machine, key_of("%s.study.size", device));
    if (grid.reuses->len == 0 || isnan(size))
        return;
    g_autoptr(GString) headings = g_string_new(">reuses");
    for (int mode = 0; mode < STUDY_MODES; mode++)
        g_string_append_printf(headings, "|>%s", study_modes[mode].name);
    g_string_append(headings, "|fastest");
    Text title = text_of("Effective bandwidth of %s on a working set of %s", device,
                         quantity_text(size, UNIT_BYTES).text);
    Table *table = summary_table(summary, title.text, headings->str);
    for (guint r = 0; r < grid.reuses->len; r++) {
        double reuse = g_array_index(grid.reuses, double, r);
        int winner = study_winner(&grid, size, reuse);
        table_row(table, "%.0f", reuse);
        for (int mode = 0; mode < STUDY_MODES; mode++) {
            const Figure *cell = figure_at(
                summary, device, key_of("study.%s.bandwidth@reuse=%.0f", study_modes[mode].name, reuse).text);
            summary_value(table, cell);
            if (cell && cell->verdict > VERDICT_STABLE)
                summary_warn(summary,
                             text_of("%s %s at %.0f reuses", device, study_modes[mode].name, reuse).text,
                             cell);
        }
        table_cell(table, "%s", winner < 0 ? "-" : study_modes[winner].label);
    }
    state_break_even(summary->machine, table, &grid);
    compare_modes(table, &grid, size);
}

void gpu_remark(const Machine *machine, Table *table)
{
    g_autoptr(GPtrArray) devices = gpu_devices(machine);
    g_auto(StudyGrid) grid = study_grid(machine, devices->len ? devices->pdata[0] : "gpu0");
    if (machine_figure(machine, key_of("%s.study.break_even", grid.device)) && grid.reuses->len > 0)
        state_break_even(machine, table, &grid);
}

void gpu_summarize(Summary *summary)
{
    g_autoptr(GPtrArray) devices = gpu_devices(summary->machine);
    for (guint i = 0; i < devices->len; i++) {
        add_roofs(summary, devices->pdata[i]);
        add_transfers(summary, devices->pdata[i]);
        add_study(summary, devices->pdata[i]);
    }
}
