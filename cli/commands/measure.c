/* rafter measure: one kernel, at one size, on one set of threads. */
#include "base/file.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/launch/launch.h"
#include "drivers/cpu/measure/settings.h"
#include "fit/ceiling.h"
#include "fit/parts.h"
#include "fit/samples.h"
#include "model/machine_file.h"
#include "plots/table.h"
#include "suites/suites.h"

/* The flags that go to the worker as they are, which checks them. */
static const struct {
    const char *flag, *option, *value, *help;
} passed[] = {
    {"size", "size", "S", "The working set over all threads, such as 24KiB (default: in DRAM)"},
    {"threads", "threads", "N", "Threads (default: one per allowed core)"},
    {"placement", "placement", "P", "cores (default), compact, spread or l2"},
    {"isa", "isa", "NAME", "The instruction set (default: the widest)"},
    {"precision", "precision", "NAME", "fp64 (default) or fp32; for fma also bf16, fp16 or int8"},
    {"time", "seconds", "SECONDS", "How long to sample (default 1)"},
};
enum { PASSED = G_N_ELEMENTS(passed), TIMEOUT_SECONDS = 120 };

static void add_rate(Table *table, const char *name, const Figure *figure)
{
    table_row(table, "%s", name);
    table_cell(table, "%s", quantity_text(figure->value, figure->unit).text);
    table_cell(table, "%s", quantity_text(figure->median, figure->unit).text);
    table_cell(table, "%s", number_text(figure->per_cycle).text);
    table_cell(table, "%s", figure_range_text(figure).text);
    table_cell(table, "%s", verdict_names[figure->verdict]);
}

static void fit_rates(Machine *machine, const SeriesList *list)
{
    machine_add(machine, key_of("flops"), ceiling_of(machine, list->pdata[0], MEASURE_FLOPS));
    machine_add(machine, key_of("bytes"), ceiling_of(machine, list->pdata[0], MEASURE_BYTES));
}

static void print_series(Machine *machine, Series *series, bool json)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_ptr_array_add(list, series);
    fit_with_ranges(machine, list, fit_rates);
    Figure flops = *machine_figure(machine, key_of("flops")),
           bytes = *machine_figure(machine, key_of("bytes"));
    const Figure *main = series->bytes > 0 ? &bytes : &flops;
    if (json) {
        json_print(json_pack("{ss so si so so}", "precision", series->precision, "size",
                             json_of_number(series->size), "samples", (int)series->timings->len, "flops",
                             series->flops > 0 ? figure_to_json(&flops) : json_null(), "bandwidth",
                             series->bytes > 0 ? figure_to_json(&bytes) : json_null()));
        return;
    }
    Text title = text_of("%s (%s, %s) on %d thread%s, in %s", series->kernel, series->isa, series->precision,
                         series->threads, series->threads == 1 ? "" : "s",
                         series->size > 0 ? quantity_text(series->size, UNIT_BYTES).text : "registers");
    g_autoptr(Table) table = table_new(title.text, "rate|>best|>median|>per cycle and thread|>range|verdict");
    if (series->flops > 0)
        add_rate(table, "flops", &flops);
    if (series->bytes > 0)
        add_rate(table, "named bytes", &bytes);
    if (series->traffic > series->bytes)
        table_sentence(table, "With write-allocate reads the traffic is %s.",
                       quantity_text(bytes.traffic, bytes.unit).text);
    if (main->reason)
        table_sentence(table, "It is %s: %s.", verdict_names[main->verdict], main->reason);
    table_print(table, stdout);
}

static bool report(GString *output, bool json, GError **error)
{
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    g_autoptr(FILE) stream = fmemopen(output->str, output->len + 1, "r");
    if (!stream || !samples_add_stream(samples, stream, "the worker's output", error))
        return stream ? false : error_set(error, STATUS_FAILED, "out of memory");
    g_autoptr(GPtrArray) measured = series_select(samples->series, (Series){.test = TEST_MEASURE});
    if (measured->len == 0)
        return error_set(error, STATUS_FAILED, "the worker took no sample");
    print_series(samples->known, measured->pdata[0], json);
    return true;
}

bool command_measure(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(values, PASSED);
    GOptionEntry entries[PASSED + 2] = {[PASSED] = ARGUMENT_JSON(&json), ARGUMENTS_END};
    for (int i = 0; i < PASSED; i++)
        entries[i] =
            (GOptionEntry)ARGUMENT_TEXT(passed[i].flag, &values->pdata[i], passed[i].value, passed[i].help);
    g_auto(GStrv) operands = arguments_parse(
        argc, argv, (Usage){"KERNEL", "Measures one kernel; rafter list names them.", 1, 1}, entries, error);
    if (!operands)
        return false;
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(arguments, g_strdup("--suite=measure"));
    g_ptr_array_add(arguments, g_strdup("--seconds=1"));
    g_ptr_array_add(arguments, g_strdup_printf("--kernel=%s", operands[0]));
    for (int i = 0; i < PASSED; i++)
        if (values->pdata[i])
            g_ptr_array_add(arguments,
                            g_strdup_printf("--%s=%s", passed[i].option, (const char *)values->pdata[i]));
    g_autoptr(GString) output = g_string_new(NULL);
    return launch_run(&(Launch){.is_local = true}, suite_find("roofs"), arguments,
                      (Watch){.timeout_seconds = TIMEOUT_SECONDS}, NULL, output, error) &&
           report(output, json, error);
}
