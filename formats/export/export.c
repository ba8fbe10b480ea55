/* Gathers and checks the parameters that several writers need. */
#include "formats/export/export.h"

#include <math.h>

#include "model/parameter.h"

void export_print(Export *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(job->text, format, arguments);
    va_end(arguments);
}

const Figure *export_rate(Export *job, Key key, GError **error)
{
    const Figure *figure = parameter_require(job->machine, key, error);
    doubts_add_figure(job->doubts, figure);
    if (!figure || (figure->value > 0 && isfinite(figure->value)))
        return figure;
    error_set(error, STATUS_BAD_INPUT, "%s is %g; this format needs a finite value above 0", key.text,
              figure->value);
    return NULL;
}

static int require_count(const Machine *machine, const char *key, GError **error)
{
    double count = parameter_require_fact(machine, key_of("%s", key), error);
    return isnan(count) ? 0 : (int)CLAMP(count, 1, G_MAXINT);
}

int export_cores(const Export *job, const Figure *figure, GError **error)
{
    int cores = require_count(job->machine, "cpu.cores", error);
    return figure->threads > 0 ? MIN(figure->threads, cores) : cores;
}

int export_nodes(const Export *job, GError **error)
{
    const Machine *machine = job->machine;
    double stated = facts_number(machine->hardware, "cpu.nodes");
    double nodes = isnan(stated) ? facts_number(machine->hardware, "mpi.nodes") : stated;
    if (nodes > 1)
        return (int)MIN(nodes, G_MAXINT);
    bool has_network = false;
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        has_network = has_network || (g_str_has_prefix(figure->key, "mpi.inter.") && !isnan(figure->value));
    }
    if (g_strcmp0(job->scope, "inter") == 0 && !has_network)
        return parameter_require(machine, key_of("mpi.inter.latency"), error) != NULL;
    if (g_strcmp0(job->scope, "inter") != 0 && (!has_network || stated == 1))
        return 1;
    error_set(error, STATUS_BAD_INPUT,
              "figures between nodes need the number of nodes; give it with --set cpu.nodes=N");
    return 0;
}

bool export_curve(Export *job, const char *scope, Segments *curve, GError **error)
{
    if (!segments_of(job->machine, key_of("mpi.%s", scope).text, "", curve, error))
        return false;
    doubts_add_figure(job->doubts, machine_figure(job->machine, key_of("mpi.%s.latency", scope)));
    doubts_add_figure(job->doubts, machine_figure(job->machine, key_of("mpi.%s.bandwidth", scope)));
    for (int i = 0; i < curve->count; i++)
        if (!isfinite(curve->segments[i].latency) || curve->segments[i].bandwidth <= 0)
            return error_set(error, STATUS_BAD_INPUT,
                             "no message would arrive: mpi.%s needs a finite latency and a bandwidth above 0",
                             scope);
    return true;
}

GArray *export_rows(Export *job)
{
    const Machine *machine = job->machine;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(ExportRow));
    ExportRow row = {"name", machine->name, NAN, UNIT_COUNT, NULL};
    g_array_append_val(rows, row);
    for (guint i = 0; i < machine->hardware->len; i++) {
        const Fact *fact = machine->hardware->pdata[i];
        const KeyRow *known = vocabulary_find(machine->vocabulary, fact->key).row;
        Unit unit = known ? known->unit : UNIT_COUNT;
        row = (ExportRow){fact->key, isnan(fact->number) ? fact->text : NULL, fact->number, unit, NULL};
        g_array_append_val(rows, row);
    }
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        if (figure_is(figure, KEY_MAIN) && !key_qualifiers(figure->key)[0])
            doubts_add_figure(job->doubts, figure);
        row = (ExportRow){figure->key, NULL, figure->value, figure->unit, figure};
        g_array_append_val(rows, row);
    }
    return rows;
}
