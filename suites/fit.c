/* The list of fits. */
#include "suites/fit.h"

static void fit_cpu_node(Machine *machine, const SeriesList *series)
{
    static const Fit fits[] = {fit_compute, fit_levels,  fit_cross_check, fit_stream, fit_many_streams,
                               fit_latency, fit_scaling, fit_numa,        fit_reuse};
    for (size_t i = 0; i < G_N_ELEMENTS(fits); i++)
        fits[i](machine, series);
}

/* A skipped suite may be measured elsewhere and its sample file added later. Each such file names a compiler.
 */
static bool is_outdated(const Machine *known, const char *note)
{
    g_auto(GStrv) words = g_strsplit(note, " ", 3);
    return g_strv_length(words) == 3 && g_str_has_prefix(words[2], "suite was skipped") &&
           facts_text(known->provenance, key_of("%s.compiler", words[1]).text);
}

Machine *fit_run(const Run *run, GError **error)
{
    const Machine *known = run->known;
    g_autoptr(Machine) machine = machine_new(known->name);
    machine->partial = known->partial;
    facts_set_all(machine->provenance, known->provenance);
    facts_set_all(machine->settings, known->settings);
    facts_set_all(machine->hardware, known->hardware);
    for (guint i = 0; i < known->notes->len; i++)
        if (!is_outdated(known, known->notes->pdata[i]))
            machine_note(machine, "%s", (const char *)known->notes->pdata[i]);

    fit_each_node(machine, run->series, fit_cpu_node);
    fit_mpi(machine, run->series);
    fit_gpu(machine, run->series);
    if (machine->figures->len > 0)
        return g_steal_pointer(&machine);
    error_set(error, STATUS_BAD_INPUT, "the samples hold no measurement to fit");
    return NULL;
}
